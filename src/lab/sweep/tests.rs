//! The lab on a real game. tests/cli/lab.rs covers the commands.

use super::plan::{Plan, Seeds, Varied};
use super::tally::{Runner, Serial};
use crate::{Catalog, Playthrough, Spec};

fn match3() -> Spec {
    Catalog::builtin().spec("match3").unwrap()
}

#[test]
fn totals_and_paired_differences_equal_games_played_one_by_one() {
    let plan =
        Plan::new(&match3(), vec![Varied::parse("rules.types=5,6").unwrap()], Seeds::consecutive(2_147_483_600, 100))
            .unwrap();
    let score = |variant: usize, offset| {
        let mut game = Playthrough::new(&plan.variants[variant].spec.reseeded(plan.seeds.nth(offset)));
        game.finish();
        i128::from(game.digest().player_hp)
    };
    let tally = Serial.run(&plan).unwrap();
    assert_eq!(tally.rows[0].metrics[0].moments.sum, (0..100).map(|offset| score(0, offset)).sum::<i128>());
    assert_eq!(
        tally.rows[1].differences[0].moments.squares,
        (0..100).map(|offset| (score(1, offset) - score(0, offset)).pow(2)).sum::<i128>()
    );
}

#[test]
fn varied_values_read_as_ranges_steps_lists_and_json() {
    let values = |text| serde_json::Value::from(Varied::parse(text).unwrap().values).to_string();
    assert_eq!(values("a=4..6,9"), "[4,5,6,9]");
    assert_eq!(values("a=0..10:4"), "[0,4,8]");
    assert_eq!(values("a＝first，true"), r#"["first",true]"#);
    assert_eq!(values(r#"a=[["x,y"],2]"#), r#"[["x,y"],2]"#);
    assert!(Varied::parse("a=1..999999999999").unwrap_err().to_string().contains("at most 2000"));
}
