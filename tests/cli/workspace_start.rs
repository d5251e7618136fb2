//! `judge init`, templates and kits.

use crate::support::{Importer, Scratch, task, task_at};

#[test]
fn init_takes_a_folder_that_is_new_or_holds_only_git() {
    let scratch = Scratch::plain();
    assert_eq!(
        scratch.names_in(""),
        [".gitignore", "Cargo.lock", "Cargo.toml", "README.md", "problems", "testdata"]
    );
    assert_eq!(scratch.names_in("problems"), [".template", "Cargo.toml", "frontier", "lib"]);
    let manifest: toml::Table = scratch.read("problems/Cargo.toml").parse().unwrap();
    assert!(manifest["dependencies"].as_table().unwrap().keys().eq([
        "frontier",
        "itertools",
        "proconio"
    ]));

    scratch.judge(&["init", "new/deep"]).exits(0);
    scratch.write("cloned/.git/HEAD", "");
    scratch.judge(&["init", "cloned"]).exits(0);
    scratch.write("used/.notes", "");
    scratch.judge(&["init", "used"]).exits(2).says("used is not empty");
    assert_eq!(scratch.names_in("used"), [".notes"]);
}

#[test]
fn a_template_takes_the_place_of_our_files() {
    let scratch = Scratch::plain();
    scratch.write("problems/.template/notes/idea.md", "{{name}}|{{title}}|{{url}}");
    scratch.write(
        "problems/.template/problem.toml",
        "# Mine.\ntime_limit_ms = 9\nignore_case = true\n",
    );
    scratch.judge(&["new", "mine"]).exits(0);
    assert_eq!(scratch.names_in("problems/mine"), ["main.rs", "notes", "problem.toml"]);
    assert_eq!(scratch.settings_of("mine")["time_limit_ms"], 9.into());

    Importer::start(&scratch).import(&task("A. Sum"), "problems/a_sum,");
    assert_eq!(
        scratch.read("problems/a_sum/notes/idea.md"),
        "a_sum|A. Sum|https://judge.example/a"
    );
    let settings = scratch.settings_of("a_sum");
    assert_eq!(
        [&settings["time_limit_ms"], &settings["ignore_case"]],
        [&1500.into(), &true.into()]
    );
    assert!(scratch.read("problems/a_sum/problem.toml").contains("# Mine."));
}

#[test]
fn no_title_or_address_breaks_a_comment_or_a_string() {
    let scratch = Scratch::plain();
    let item = "//{{title}}\n/*{{title}}*/ /* {{url}} */\nconst _: [&str; 3] = [\"{{title}}\", r#\"{{title}}\"#, \"{{url}}\"];\n";
    scratch.write("problems/.template/main.rs", item);
    let importer = Importer::start(&scratch);
    let titles =
        ["*/ a", "b /*", "\"# c\\", "d\nfn\r\u{1b}[2J", "e\u{202e}\u{2028}", "! f /", "g {{url}}"];
    let mut source = String::new();
    for (title, name) in titles.into_iter().zip(["a", "b", "c", "d_fn_2j", "e", "f", "g_url"]) {
        importer.import(
            &task_at(&format!("judge.example/{title}"), title, "3"),
            &format!("problems/{name},"),
        );
        let text = scratch.read(&format!("problems/{name}/main.rs"));
        assert_eq!(text.matches(char::is_control).collect::<String>(), "\n\n\n", "{text}");
        source += &text;
    }
    scratch.write("all.rs", source);
    let arguments = ["--crate-type=lib", "--emit=metadata", "all.rs"];
    assert!(scratch.command("rustc").args(arguments).status().unwrap().success());
}

#[test]
fn import_writes_no_kit_and_new_adds_one() {
    let scratch = Scratch::bare();
    scratch.judge(&["new", "early", "--kit"]).exits(2).says("kits work in a clone of Frontier");
    let manifest = scratch.read("problems/Cargo.toml");
    scratch.write(
        "problems/Cargo.toml",
        manifest + "[dev-dependencies]\nfrontier-judge = { path = \"../judge\" }\n",
    );
    Importer::start(&scratch).import(&task("Sum"), "problems/sum,");
    assert_eq!(scratch.names_in("problems/sum"), ["README.md", "main.rs", "problem.toml"]);
    assert!(!scratch.read("problems/Cargo.toml").contains("sum_kit"));

    scratch.judge(&["new", "sum", "--kit"]).exits(0).prints("made problems/sum/kit.rs");
    scratch.judge(&["new", "sum", "--kit"]).exits(2).says("has a kit already");
    assert_eq!(scratch.read("problems/Cargo.toml").matches("sum_kit").count(), 1);
    scratch.judge(&["new", "mine"]).exits(0);
    assert_eq!(
        scratch.names_in("problems/mine"),
        ["README.md", "kit.rs", "main.rs", "problem.toml"]
    );
}
