//! Each format's ways of making a link, and of not making one.

use super::tests::spec;
use serde_json::Value;

const OTHERS: &str = ":: A\n:: B\n:: C\n:: Jump\n(goto: \"A\")<<goto \"A\">>\n:: Widgets [widget]\n\
    <<widget \"exit\">>Out: <<link _args[0] _args[1]>><</link>><</widget>>\n:: Code [script]\n\
    Macro.add('warp', { handler() { Engine.play(this.args[0]); } });";

fn first_node(format: &str, source: &str) -> Value {
    spec(format, &format!(":: Start\n{source}\n{OTHERS}")).json()["nodes"][0].clone()
}

/// Checks each source's choices, written `label=target`, with how it leads in brackets if not to a name.
fn check(format: &str, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let choice = |choice: &Value| {
            let [label, next, leads] = ["label", "next", "leads"].map(|key| choice[key].as_str().unwrap());
            if leads == "next" { format!("{label}={next}") } else { format!("{label}=({leads})") }
        };
        let choices: Vec<String> =
            first_node(format, source)["choices"].as_array().unwrap().iter().map(choice).collect();
        assert_eq!(choices.join("; "), *expected, "{format}: {source}");
    }
}

#[test]
fn every_format_reads_plain_links() {
    for format in ["Harlowe", "SugarCube", "Snowman", "Chapbook", ""] {
        check(
            format,
            &[
                ("[[A]] [[b|B]] [[c -> C]] [[A<-d]] [[e->f->B]] [[C<-i<-j]]", "A=A; b=B; c=C; d=A; e->f=B; i<-j=C"),
                (
                    "[[web|https://example.com]] <!-- [[C]] --> [[Don't->A]] [[it's|Gone (dark)]]",
                    "Don't=A; it's=Gone (dark)",
                ),
                ("a <b and [[c->C]], [[open [[", "c=C"),
                (
                    r#"[[<img src="d.png" alt="Door">->A]] [[<img src="x.png">|B]] [[<b>Run</b> <3|C]]"#,
                    "Door=A; B=B; Run <3=C",
                ),
            ],
        );
    }
}

#[test]
fn harlowe_links() {
    check(
        "Harlowe",
        &[
            (r#"(go-to: "A") (Link-GoTo: "b :)", 'B') (link-goto: "C") (redirect: "A")"#, "A=A; b :)=B; C=C; A=A"),
            (
                r#"(link: "Row")[(set: $b to 1)(goto: "A")] (link: "Sail")[(if: $x)[(goto: "A")]] (goto: "B")"#,
                "Row=A; Sail=A; B=B",
            ),
            (
                r#"(link: "a") + (t8n: "fade") [(goto: "A")] (link-repeat: "b")(goto: "B") (link: "c")[[[C]]]"#,
                "a=A; b=B; C=C",
            ),
            (r#"(link: "Say \"hi\"")[(display: "Jump")] (link: "only prose")[Hm.]"#, "Say \"hi\"=A"),
            (
                r#"|door>[the door] [a mat]<mat| (click: ?door)[(goto: "A")](click-goto: ?mat, "B")"#,
                "the door=A; a mat=B",
            ),
            (r#"(link-reveal-goto: "a", "A")[(set: $x to 1)] (link-goto: "b", "B", (text-color: red))"#, "a=A; b=B"),
            (
                r#"(link-undo: "u") (link-goto: "p", (history:)'s last) (link: "r")[(restart:)]"#,
                "u=(back); p=(previous); r=Start",
            ),
            (
                r#"(goto: (either: "A", "B")) [[c->$where]] (link-goto: "d", "A" + $n)"#,
                "A=A; B=B; c=(unknown); d=(unknown)",
            ),
            (r#"(print: "[[A]]") (link: "b")[(print: "[[" + $b + "]]")] [[//C//]]"#, "A=A; b=(unknown); //C//=C"),
            ("`[[A]]` ``a ` [[B]]`` (verbatim:)[ [[C]] ] (v6m-print: \"[[A]]\") <a data-passage=\"A\">a</a>", ""),
            ("/* [[A]] */ \"\"\"[[B]]\"\"\" (link: \"c\")[==(goto: \"C\")", "A=A; B=B; c=C"),
        ],
    );
}

#[test]
fn sugarcube_links() {
    check(
        "SugarCube",
        &[
            ("(Hint: try the [[A]].) `[[B]]` (goto: \"C\")", "A=A; B=B"),
            (
                "[[a|A][$x[0] to 1]] [[p|previous()]] [[q|$ways[0]]] [[b|either(\"B\", 'C')]]",
                "a=A; p=(previous); q=(unknown); b=B; b=C",
            ),
            (
                r#"<<return>> <<back "Undo">> <<return [[Home|A]]>> <<link "p" `previous()`>><</link>>"#,
                "=(previous); Undo=(back); Home=A; p=(previous)",
            ),
            (
                r#"<<goto "A">> <<link "b >>" B>><</link>> <<button [[Don't|C]]>>it's<</button>> <<goto [[B]]>>"#,
                "A=A; b >>=B; Don't=C; B=B",
            ),
            (r#"<<link "Row">><<set $b to 1>><<goto "A">><</link>> <<goto "B">> <<link "x">><</link>>"#, "Row=A; B=B"),
            (
                r#"<<linkreplace "a" t8n>><<include [[Jump]]>><</linkreplace>> <<goto $e>> <<goto "A" + $n>>"#,
                "a=A; $e=(unknown); \"A\" + $n=(unknown)",
            ),
            (
                "[img[Door|d.png][A]] [img[x.png]] [img[y.png][B][$y to 1]] <<link [img[z.png][C]]>><</link>>",
                "Door=A; B=B; C=C",
            ),
            (
                r#"<<choice "A" "a">> <<actions "B" [[c|C]]>> <<textbox "$n" "" "A" autofocus>> <<textbox "$n" "" autofocus>>"#,
                "a=A; B=B; c=C; A=A",
            ),
            (
                r#"<a class=x data-passage="A"><b>Step</b> aboard</a> <area alt='b' data-passage=B> <img data-passage="C">"#,
                "Step aboard=A; b=B",
            ),
            (r#"<A DATA-PASSAGE="A">a</A> <a data-passage="B"><img src="b.png" alt="b"></a>"#, "a=A; b=B"),
            (
                r#"<button @data-passage="$to">a</button> <a onclick="SugarCube.Engine.play('B')">b</a>"#,
                "a=(unknown); b=B",
            ),
            (
                r#"<<link "a">><<run Engine.play("A")>><</link>><<button "r">><<script>>UI.restart()<</script>><</button>>"#,
                "a=A; r=Start",
            ),
            (
                r#"<<exit "Out" "A">> <<warp "B">> <<sparkle "red">> <<door "C">>"#,
                "Out=A; <<warp>>=(unknown); <<door>>=(unknown)",
            ),
            (
                r#""""[[A]]""" <nowiki>[[B]]</nowiki> {{{<<goto "C">>}}} /* [[A]] */ /% [[B]] %/ <<set $g to [[1]]>>"#,
                "",
            ),
        ],
    );
}

#[test]
fn snowman_chapbook_and_unnamed_formats() {
    check(
        "Snowman",
        &[(r#"(see: [[A]]) <a data-passage="B">b</a> <% story.show("C") %> /* [[A]] */"#, "A=A; b=B; C=C")],
    );
    check(
        "Chapbook",
        &[("{link to: 'A', label: 'a'} {back link} {restart link, label: 'r'} {name}", "a=A; =(back); r=Start")],
    );
    check(
        "",
        &[(r#"(Hint: [[A]]) (psst: [[B]]) (if: $x)[[[c->C]]] <<goto "A">> (goto: "B")"#, "A=A; B=B; c=C; A=A; B=B")],
    );
}

#[test]
fn macros_leave_the_prose_and_words_stay() {
    for (format, source, prose) in [
        (
            "",
            "(set: $n to $bag's length)\n\n\nA (small) door(if: (either: 1))[, ajar]. <<if $a>>1 << 2<</if>> [[A]].\n<% s.x %>\n* [[B]]",
            "A (small) door, ajar. 1 << 2 A.",
        ),
        ("SugarCube", "(Hint: try the [[A]].) One \\\nline. {{{[[B]]}}}", "(Hint: try the A.) One line. [[B]]"),
        ("Harlowe", "Pick a boat.\n(link: \"Row\")[(goto: \"A\")]\n(link: \"Sail\")[(goto: \"A\")]", "Pick a boat."),
        ("Harlowe", "See[[<img src='d.png'>->A]], or (link: '<b>run</b>')[(goto: 'B')].", "See, or run."),
        ("Harlowe", "{|a>[Type] `[[it]]`.} (link: \"Knock.\")[Nobody.]", "Type [[it]]. Knock. Nobody."),
    ] {
        assert_eq!(first_node(format, source)["text"], prose);
    }
}
