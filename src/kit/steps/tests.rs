//! Tests of what a recording puts on its page. `tests/browser` tests how the page plays it.

use super::page::MAX_BYTES;
use super::search::MAX_STEPS;
use super::*;
use crate::kit::picture::Ink;

const SOURCE: &str =
    "fn main() {\n    start();\n    loop {\n        go_on();\n    }\n\n    end();\n}";

fn begin(recorder: &mut Recorder) -> &mut Search {
    let code = Code::between(SOURCE, "start()", "end()").unwrap();
    recorder.search("Walk", Container::Stack, code, Scene::grid((1, 2), |_, _| Ink::Plain))
}

fn error_of(recorder: &Recorder) -> String {
    recorder.to_html().unwrap_err().to_string()
}

/// The number of steps on a page of one search, and how many it says are left out.
fn kept_and_left_out(page: &str) -> (usize, usize) {
    let between = |start, end| page.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let kept = between(r#""steps":["#, "</script>").lines().count();
    (kept, between(r#""leftOut":"#, ",").parse().unwrap())
}

#[test]
fn code_loses_its_indentation_and_the_blank_lines_at_its_end() {
    let code = Code::between(SOURCE, "start()", "end()").unwrap();
    assert_eq!(code.lines, ["start();", "loop {", "    go_on();", "}"]);
    assert_eq!(code.line_with("go_on").unwrap(), 2);
    assert!(Code::between(SOURCE, "go_on()", "start()").is_err());
}

#[test]
fn a_step_must_name_just_one_line() {
    for (code, message) in [
        ("end()", r#"no line of the code holds "end()""#),
        ("();", r#"more than one line of the code holds "();""#),
    ] {
        let mut recorder = Recorder::default();
        let search = begin(&mut recorder);
        search.step(code, "Go.");
        search.finish("Done.");
        assert_eq!(error_of(&recorder), message);
    }
}

#[test]
fn a_page_needs_a_finished_search() {
    let mut recorder = Recorder::default();
    assert!(error_of(&recorder).contains("no search"));
    begin(&mut recorder);
    assert!(error_of(&recorder).contains("without `finish`"));
}

#[test]
fn steps_are_left_out_only_past_the_limit_and_the_last_marks_are_kept() {
    for (steps, left_out) in [(MAX_STEPS - 1, 0), (MAX_STEPS, 1), (3 * MAX_STEPS, 40_001)] {
        let mut recorder = Recorder::default();
        let search = begin(&mut recorder);
        for _ in 0..steps {
            search.step("go_on", "Go.");
        }
        search.mark(1, Mark::Answer);
        search.finish("Done.");
        let page = recorder.to_html().unwrap();
        assert_eq!(kept_and_left_out(&page), (20_000, left_out));
        assert!(page.contains("[-1,1,[0,1,4]]]}"), "the end of {steps} steps has lost its mark");
    }
}

#[test]
fn long_sentences_shorten_the_page_to_fit() {
    let mut recorder = Recorder::default();
    let search = begin(&mut recorder);
    for step in 0..5000 {
        search.step("go_on", format_args!("{step:01000}"));
    }
    search.finish("Done.");
    let page = recorder.to_html().unwrap();
    let (kept, left_out) = kept_and_left_out(&page);
    assert_eq!(kept + left_out, 5001);
    assert!((MAX_BYTES * 8 / 10..=MAX_BYTES).contains(&page.len()), "{} bytes", page.len());
    assert!(page.contains("Done."));
}

#[test]
fn an_end_that_cannot_fit_is_too_large() {
    let mut recorder = Recorder::default();
    begin(&mut recorder).finish("x".repeat(MAX_BYTES));
    assert!(recorder.to_html().unwrap_err().is::<TooLarge>());
}

#[test]
fn a_kits_texts_stay_text() {
    const TEXT: &str = "</script><b>&\n";
    let mut recorder = Recorder::default();
    recorder.title(TEXT);
    recorder.note(TEXT);
    let code = Code::between(&format!("{TEXT}end"), "<b>", "end").unwrap();
    let scene = Scene::grid((1, 1), |_, _| Ink::Plain);
    let search = recorder.search(TEXT, Container::Queue, code, scene);
    search.label(0, format_args!("label {TEXT}"));
    search.push(format_args!("state {TEXT}"));
    search.finish(TEXT);
    let page = recorder.to_html().unwrap();
    assert!(!page.contains("<b>"));
    let escaped = "&lt;/script&gt;&lt;b&gt;&amp; ";
    assert!(page.contains(&format!("hidden>{escaped}\nlabel {escaped}\nstate {escaped}</div>")));
}
