//! The Liquid templates in `compete.toml`, with the one filter that cargo-compete adds.

use heck::ToKebabCase;
use liquid::{Object, ParserBuilder};
use liquid_core::{
    Display_filter, Filter, FilterReflection, ParseFilter, Runtime, Value, ValueView,
};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Template(liquid::Template);

impl TryFrom<String> for Template {
    type Error = liquid::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        ParserBuilder::with_stdlib().filter(KebabCase).build()?.parse(&text).map(Self)
    }
}

impl Template {
    pub fn render(&self, variables: &Object) -> Result<String, liquid::Error> {
        self.0.render(variables)
    }
}

#[derive(Clone, ParseFilter, FilterReflection)]
#[filter(name = "kebabcase", description = "Joins words by dashes.", parsed(KebabCaseFilter))]
struct KebabCase;

#[derive(Debug, Default, Display_filter)]
#[name = "kebabcase"]
struct KebabCaseFilter;

impl Filter for KebabCaseFilter {
    fn evaluate(&self, input: &dyn ValueView, _: &dyn Runtime) -> liquid_core::Result<Value> {
        Ok(Value::scalar(input.to_kstr().to_kebab_case()))
    }
}
