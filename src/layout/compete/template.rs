//! The paths in `compete.toml` are templates in the Liquid language, such as
//! `./{{ contest }}/{{ bin_alias | kebabcase }}.yml`. `kebabcase` is a filter that cargo-compete adds
//! to the language, so it is defined here too.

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

/// Makes the filter known to the parser. Liquid wants a second type for running it.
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
