//! Checks the address rules of our own `judges.toml`.

use crate::judges::OnlineJudges;

/// Problems' names, each with addresses that show that problem. Together they have every form of
/// address that Competitive Companion has a parser for at these judges.
const PROBLEMS: &[(&str, &[&str])] = &[
    ("abc042_c", &["atcoder.jp/contests/abc042/tasks/arc058_a?lang=en"]),
    (
        "cf1716_c",
        &[
            "codeforces.com/contest/1716/problem/C",
            "codeforces.com/contest/1716/problem/0",
            "codeforces.com/contest/1716/problems?locale=en",
            "m1.codeforces.com/problemset/problem/1716/C?locale=ru",
            "codeforces.net/contest/1716/problem/c",
            "codeforces.ml/contest/1716/problem/C",
            "codeforc.es/contest/1716/problem/C",
            "codeforces.com/group/aB3/contest/1716/problem/C",
            "codeforces.com/group/aB3/contest/1716/problems",
        ],
    ),
    ("cf1716_f1", &["codeforces.com/problemset/problem/1716/F1"]),
    (
        "gym104128_c",
        &[
            "codeforces.com/gym/104128/problem/C",
            "codeforces.com/gym/104128/problems",
            "codeforces.com/problemset/gymProblem/104128/C",
            "codeforces.com/contest/104128/problem/C",
            "codeforces.com/group/aB3/contest/104128/problem/C",
            "codeforces.com/group/aB3/contest/104128/problems",
            "codeforces.com/edu/course/2/lesson/6/1/practice/contest/104128/problem/C",
        ],
    ),
    ("sgu123", &["codeforces.com/problemsets/acmsguru/problem/99999/123"]),
    ("cses1193", &["cses.fi/problemset/task/1193/", "www.cses.fi/dsa24/task/1193"]),
    ("cses241_a", &["cses.fi/241/task/A"]),
    ("luogu_p1379", &["www.luogu.com.cn/problem/P1379#top", "luogu.com/problem/P1379?contestId=1"]),
    (
        "kattis_hello",
        &[
            "open.kattis.com/problems/hello",
            "open.kattis.com/problems/hello/en?tab=metadata",
            "open.kattis.com/contests/abc123/problems/hello",
            "kth.kattis.com/sessions/abc123/problems/hello",
            "kth.kattis.com/courses/DD1/fall/assignments/abc123/problems/hello",
            "open.kattis.com/challenge/hello",
        ],
    ),
    (
        "aizu_cgl_1_a",
        &[
            "judge.u-aizu.ac.jp/onlinejudge/description.jsp?lang=ja&id=CGL_1_A",
            "onlinejudge.u-aizu.ac.jp/courses/library/4/CGL/1/CGL_1_A",
            "onlinejudge.u-aizu.ac.jp/challenges/search/titles/CGL_1_A",
            "onlinejudge.u-aizu.ac.jp/problems/CGL_1_A",
        ],
    ),
    ("aizu_cup1_b", &["onlinejudge.u-aizu.ac.jp/services/room.html#Cup1/problems/B"]),
    ("yosupo_aplusb", &["judge.yosupo.jp/problem/aplusb", "old.yosupo.jp/problem/aplusb"]),
    ("yukicoder12", &["yukicoder.me/problems/no/12"]),
    ("dmoj_aplusb", &["dmoj.ca/problem/aplusb"]),
    ("boj1008", &["www.acmicpc.net/problem/1008", "stack.acmicpc.net/problem/preview/1008"]),
    ("boj_contest7_2", &["www.acmicpc.net/contest/problem/7/2"]),
    (
        "acwing847",
        &["www.acwing.com/problem/content/847/", "www.acwing.com/problem/content/description/847/"],
    ),
    ("spoj_test", &["www.spoj.com/problems/TEST/"]),
    ("poj3278", &["poj.org/problem?id=3278&lang=zh-CN"]),
    ("hdu1000", &["acm.hdu.edu.cn/showproblem.php?pid=1000"]),
    (
        "hdu_contest26_1001",
        &[
            "acm.hdu.edu.cn/contests/contest_showproblem.php?pid=1001&cid=26",
            "acm.hdu.edu.cn/contest/problem?cid=26&pid=1001",
        ],
    ),
    ("openjudge_noi_ch0205_1700", &["noi.openjudge.cn/ch0205/1700/"]),
];

fn name_at(judges: &OnlineJudges, address: &str) -> Option<String> {
    judges.page(&format!("https://{address}"), "C - Mr. X").name
}

#[test]
fn every_address_of_a_problem_gives_the_same_name() {
    let judges = OnlineJudges::load("nowhere".as_ref()).unwrap();
    for (name, addresses) in PROBLEMS {
        for address in *addresses {
            assert_eq!(name_at(&judges, address).as_deref(), Some(*name), "{address}");
        }
    }
}

#[test]
fn another_site_or_another_page_gives_no_name() {
    let judges = OnlineJudges::load("nowhere".as_ref()).unwrap();
    for address in [
        "notcses.fi/problemset/task/1193",
        "judge.example/?from=cses.fi/problemset/task/1193",
        "cses.fi/problemset",
        "poj.org/problem?id=",
        "open.kattis.com/contests/abc123/problems",
    ] {
        assert_eq!(name_at(&judges, address), None, "{address}");
    }
}
