//! The rows that measure `input.spec`, each against the script that a contestant would write instead.

use crate::judging::{judge, row, shell, warmed_up};
use crate::prepare::{Bench, Goal, Row, jobs};
use anyhow::{Result, anyhow};
use frontier_judge::internal::{Program, Spec};
use std::io::Write;

const SUM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_ascii_whitespace().skip(1).map(|it| it.parse::<i64>().unwrap());
    println!("{}", numbers.sum::<i64>());
}"#;
const SUM_SPEC: &str = "n: 1..=2e5\na: [1..=1e9; n]\n";
const SUM_GENERATOR: &str = "import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, int(sys.argv[2]))
print(n)
print(' '.join(str(random.randint(1, 10**9)) for _ in range(n)))
";

/// A name, a spec in which `SIZE` stands for a number, and a Python script that takes that number.
pub type Input = (&'static str, &'static str, &'static str);

pub const INPUTS: [Input; 3] = [
    (
        "numbers",
        "n: 1..=SIZE\n[1..=1e9; n]",
        "print(n)\nprint(' '.join(str(random.randint(1, 10**9)) for _ in range(n)))",
    ),
    (
        "tree",
        "n: 1..=SIZE + 1\n[(1..=n, 1..=n); n - 1] tree",
        "label = list(range(1, n + 2))
random.shuffle(label)
edges = [(label[random.randrange(v)], label[v]) for v in range(1, n + 1)]
random.shuffle(edges)
print(n + 1)
print('\\n'.join(f'{u} {v}' for u, v in edges))",
    ),
    (
        "graph",
        "n: 2..=SIZE / 5, m: 1..=SIZE\n[(1..=n, 1..=n); m] simple",
        "edges = set()
while len(edges) < n:
    u, v = random.randint(1, n // 5), random.randint(1, n // 5)
    if u != v:
        edges.add((min(u, v), max(u, v)))
print(n // 5, n)
print('\\n'.join(f'{u} {v}' for u, v in edges))",
    ),
];

fn largest_inputs(text: &str) -> Result<impl Iterator<Item = Result<Vec<u8>>> + use<>> {
    let spec = Spec::parse(text).map_err(|error| anyhow!("{error}"))?;
    let shapes = spec.shapes().into_iter();
    Ok(shapes.map(move |it| Ok(spec.draw_largest(&it).map_err(|error| anyhow!("{error}"))?.input)))
}

/// Prints the first input that `largest` would try. The benchmark runs itself for this.
pub fn print_largest(text: &str) -> Result<()> {
    let input = largest_inputs(text)?.next().expect("there is a random shape")?;
    Ok(std::io::stdout().write_all(&input)?)
}

fn maker((_, spec, _): Input, size: usize) -> Result<Program> {
    let spec = spec.replace("SIZE", &size.to_string());
    Ok(Program::new(std::env::current_exe()?).with(["--largest", &spec]))
}

/// The interpreter itself, since a version manager's wrapper would slow every start of it.
fn python() -> Result<Program> {
    let asked = Program::new("python3").with(["-c", "import sys; print(sys.executable)"]);
    Ok(Program::new(String::from_utf8(asked.command().output()?.stdout)?.trim()))
}

/// An input of a million numbers or edges, against the script.
pub fn making(input: Input) -> Result<Row> {
    let script = format!("import random\nn = 10**6\n{}", input.2);
    Ok(row(maker(input, 1_000_000)?, python()?.with(["-c", &script]), 1.0 / 3.0))
}

/// Ten million, against one million.
pub fn growth(input: Input) -> Result<Row> {
    Ok(row(maker(input, 10_000_000)?, maker(input, 1_000_000)?, 15.0))
}

impl Bench {
    /// 1,000 rounds with a compiled brute force, against a shell loop with `gen.py` and `cmp`.
    pub fn stress_from_spec(&self) -> Result<Row> {
        let sum = self.rust("sum", SUM)?;
        let generator = self.write("sum.py", SUM_GENERATOR)?;
        let script = r#"cd "$1"; for seed in $(seq 1000); do
            "$2" "$3" $seed 20 >in; "$4" <in >answer; "$4" <in >output; cmp -s answer output || exit 1; done"#;
        let looped = shell(script).with([&self.folder, python()?.path(), &generator, sum.path()]);
        let stress = self.on_sum("stress")?.with(["--seed=1", "--rounds=1000", "--brute"]);
        let stress = warmed_up(stress.with([sum.path()]))?;
        Ok(Row { is_by_wall_clock: true, ..row(stress, looped, 0.1) })
    }

    /// `largest` in a workspace, against two runs of the solution on each of the same inputs.
    pub fn largest(&self) -> Result<Row> {
        let mut files = Vec::new();
        for (number, input) in largest_inputs(SUM_SPEC)?.enumerate() {
            let file = self.write(&format!("largest-{number}.in"), str::from_utf8(&input?)?)?;
            files.extend([file.clone(), file]);
        }
        let baseline = jobs(&self.rust("sum", SUM)?, &files);
        let ours = warmed_up(self.on_sum("largest")?)?;
        let goal = Goal::Within(500.0);
        Ok(Row { baseline, goal, is_by_wall_clock: true, ..row(ours.clone(), ours, 1.0) })
    }

    /// A command on the problem `sum`, in a workspace of its own.
    fn on_sum(&self, command: &str) -> Result<Program> {
        let root = self.folder.join(command);
        let in_root = shell(r#"cd "$1" && shift && exec "$@""#).with([&root, judge().path()]);
        warmed_up(judge().with(["init"]).with([&root]))?;
        warmed_up(in_root.with(["new", "sum"]))?;
        self.write(&format!("{command}/problems/sum/main.rs"), SUM)?;
        self.write(&format!("{command}/problems/sum/input.spec"), SUM_SPEC)?;
        Ok(in_root.with([command, "sum"]))
    }
}
