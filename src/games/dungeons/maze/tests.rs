use super::carver::{Wall, carve_in_tiles, draw_lot, place_of, side};
use super::*;
use crate::kernel::rules::play_policy;
use crate::scene::{Input, Phase, Point, Pointer};
use crate::testing::{Page, rules};
use crate::{Lang, Outcome, Playthrough, Spec};
use serde_json::json;

fn spec(source: &Value) -> Spec {
    Spec::of::<Maze>(&source.to_string()).unwrap()
}

/// Each cell's region and its depth in it, by a depth-first walk that panics on meeting a cell twice.
fn explore(layout: &Layout) -> Vec<(u32, u32)> {
    let mut found = vec![None; layout.grid.cells() as usize];
    for start in 0..layout.grid.cells() {
        let mut pending = Vec::from_iter(found[start as usize].is_none().then_some((start, start, 0)));
        while let Some((cell, parent, depth)) = pending.pop() {
            assert!(found[cell as usize].replace((start, depth)).is_none(), "a cycle runs through cell {cell}");
            for (way, next) in Way::ALL.into_iter().filter_map(|way| Some((way, layout.through(cell, way)?))) {
                let ([x, y], [next_x, next_y]) = (layout.grid.place(cell), layout.grid.place(next));
                assert_eq!(
                    (x.abs_diff(next_x) + y.abs_diff(next_y), layout.through(next, way.opposite())),
                    (1, Some(cell))
                );
                pending.extend((next != parent).then_some((next, cell, depth + 1)));
            }
        }
    }
    found.into_iter().flatten().collect()
}

#[test]
fn every_maze_has_a_solution_and_no_cycle_anywhere() {
    for (width, height, seeds) in [(14, 14, 1500), (2, 2, 100), (3, 2, 200), (2, 30, 200), (150, 90, 5)] {
        for (seed, perfect) in (1..=seeds).flat_map(|seed| [(seed, false), (seed, true)]) {
            let layout = Layout::generate(Grid { width, height }, perfect, seed, 1);
            let (found, survey) = (explore(&layout), layout.survey);
            assert_eq!(found[layout.exit() as usize], (0, survey.solution));
            assert_eq!(found.iter().filter(|cell| cell.0 == 0).count() as u32, survey.reachable);
            let inner = (1..layout.exit()).filter(|cell| found[*cell as usize].0 == 0);
            assert_eq!(inner.filter(|cell| layout.sides(*cell).count_ones() == 1).count() as u32, survey.dead_ends);
            assert!(layout.walls_conserved() && survey.cycles() == 0 && (!perfect || survey.reachable == survey.cells));
        }
    }
}

#[test]
#[should_panic(expected = "a cycle runs through")]
fn a_cycle_is_noticed_by_the_survey_and_by_the_test() {
    let grid = Grid { width: 2, height: 2 };
    let ring = [(0, Way::Right), (0, Way::Down), (1, Way::Down), (2, Way::Right)];
    let layout = Layout::of(grid, &ring.map(|(cell, way)| draw_lot(&Rng::new(1, "test"), cell, way)));
    assert!(layout.survey.cycles() == 1 && !layout.walls_conserved());
    explore(&layout);
}

/// Every wall in the order of its lot, with a label on each cell in place of union-find.
fn carve_plainly(grid: Grid, perfect: bool, lots: &Rng) -> Vec<Wall> {
    let rights = (0..grid.cells()).filter(|cell| (cell + 1) % grid.width != 0).map(|cell| (cell, Way::Right));
    let floors = (0..grid.cells() - grid.width).map(|cell| (cell, Way::Down));
    let mut walls: Vec<Wall> = rights.chain(floors).map(|(cell, way)| draw_lot(lots, cell, way)).collect();
    let mut labels: Vec<u32> = (0..grid.cells()).collect();
    walls.sort_unstable();
    walls.retain(|wall| {
        let (cell, way) = place_of(*wall);
        let (own, other) = (labels[cell as usize], labels[grid.step(cell, way) as usize]);
        let falls = own != other && (perfect || labels[0] != labels[labels.len() - 1]);
        labels.iter_mut().filter(|label| falls && **label == other).for_each(|label| *label = own);
        falls
    });
    walls
}

#[test]
fn tiles_of_any_size_remove_the_walls_that_plain_carving_does() {
    for (seed, perfect) in (1..=300).flat_map(|seed| [(seed, false), (seed, true)]) {
        let mut lots = Rng::new(seed, "test");
        let grid = Grid { width: 1 + lots.roll(24), height: 1 + lots.roll(24) };
        let plain = carve_plainly(grid, perfect, &lots);
        for tile in [1, 3, 7, 128] {
            let mut tiled = carve_in_tiles(grid, perfect, &lots, tile);
            tiled.sort_unstable();
            assert_eq!(tiled, plain, "seed {seed}, tile {tile}");
        }
    }
}

/// The source's way, to the letter: any cell and any neighbour, again and again.
fn walls_removed_by_blind_picks(grid: Grid, rng: &mut Rng) -> u32 {
    let (mut labels, mut removed): (Vec<u32>, _) = ((0..grid.cells()).collect(), 0);
    while labels[0] != labels[labels.len() - 1] {
        let (cell, way) = (rng.below(grid.cells()), Way::ALL[rng.below(4) as usize]);
        let [x, y] = grid.place(cell);
        if [y > 0, x + 1 < grid.width, y + 1 < grid.height, x > 0][way as usize] {
            let (own, other) = (labels[cell as usize], labels[grid.step(cell, way) as usize]);
            removed += u32::from(own != other);
            labels.iter_mut().filter(|label| **label == other).for_each(|label| *label = own);
        }
    }
    removed
}

#[test]
fn drawing_each_wall_once_makes_the_same_mazes_as_blind_picks() {
    let (grid, mut rng) = (Grid { width: 5, height: 4 }, Rng::new(1, "test"));
    let (mut ours, mut blind) = ([0_u32; 20], [0_u32; 20]);
    for seed in 1..=20_000 {
        ours[Layout::generate(grid, false, seed, 1).survey.passages as usize] += 1;
        blind[walls_removed_by_blind_picks(grid, &mut rng) as usize] += 1;
    }
    // Four standard deviations of the difference between two counts.
    assert!(ours.iter().zip(blind).all(|(a, b)| a.abs_diff(b).pow(2) <= 16 * (a + b)), "{ours:?} {blind:?}");
}

#[test]
fn walls_refuse_and_the_distance_follows_a_random_walk() {
    let game: Maze = rules(r#"{"rules":{"width":4,"height":3}}"#);
    for seed in 1..=40 {
        let (mut walk, mut rng) = (game.start(seed, &mut Log::silent()), Rng::new(seed, "test"));
        while !walk.is_over() {
            let (way, steps) = (Way::ALL[rng.below(4) as usize], walk.steps);
            let is_open = walk.layout.sides(walk.cell()) & side(way) != 0;
            assert_eq!(game.apply(&mut walk, &way, &mut Log::silent()).is_ok(), is_open);
            assert_eq!(
                (walk.steps, walk.to_exit + 1),
                (steps + u32::from(is_open), walk.layout.way_out(walk.cell()).count() as u32)
            );
            assert!(Maze::INVARIANTS.iter().all(|invariant| (invariant.holds)(&game, &walk)));
        }
        assert_eq!((walk.level, walk.layout.grid), (3, Grid { width: 8, height: 7 }));
    }
}

#[test]
fn the_right_hand_rule_gets_out_without_taking_a_passage_more_than_twice() {
    let game: Maze = rules(r#"{"rules":{"policy":"rightHand"},"params":{"levels":1}}"#);
    for walk in (1..=500).map(|seed| play_policy(&game, seed, &mut Log::silent())) {
        assert!(walk.is_over() && (walk.first.solution..2 * walk.first.reachable).contains(&walk.steps));
    }
}

#[test]
fn reset_equals_a_fresh_start() {
    for spec in (1..=30).map(|seed| spec(&json!({"seed": seed}))) {
        let mut game = Playthrough::new(&spec);
        assert!(matches!(game.step("up"), Ok(Outcome::Refused(_))) && game.step("wait").is_err());
        game.finish();
        assert!(game.digest().won);
        game.seek(0);
        assert_eq!(game.snapshot(), Playthrough::new(&spec).snapshot());
    }
}

#[test]
fn a_huge_maze_has_a_small_snapshot_and_sketch_that_follow_the_player() {
    let game: Maze = rules(r#"{"rules":{"width":1000,"height":1000},"params":{"levels":1}}"#);
    let walk = play_policy(&game, 1, &mut Log::silent());
    let (snapshot, sketch) = (game.snapshot(&walk), crate::scene::View::sketch(&game, &walk));
    assert_eq!((&snapshot["player"], &snapshot["openingsFrom"]), (&json!([999, 999]), &json!([936, 936])));
    assert!(
        snapshot.to_string().len() < 5000 && sketch.get(Lang::En).len() < 3000 && sketch.get(Lang::En).contains("@ |")
    );
}

#[test]
fn too_many_cells_are_refused() {
    let error = Spec::of::<Maze>(r#"{"rules":{"width":2000,"height":2000}}"#).err().unwrap().to_string();
    assert!(error.starts_with("params.levels: the levels total"), "{error}");
}

#[test]
fn a_drag_walks_and_a_replay_leaves_the_game_alone() {
    let mut page = Page::open::<Maze>(r#"{"rules":{"width":2,"height":2},"params":{"levels":1}}"#);
    let (maze, hash) = (page.screen().scene.clone(), page.playthrough().state_hash());
    page.use_control("@replay", None);
    page.tell(Input::Command("tick", "0"));
    assert_ne!(page.screen().scene, maze);
    page.use_control("@resume", None);
    assert_eq!((&page.screen().scene, page.playthrough().state_hash()), (&maze, hash));
    page.drag("@lead wide", 60.0, 60.0);
    assert!(page.playthrough().is_over());
}

#[test]
fn a_touch_away_from_the_walker_moves_it_only_when_let_go() {
    let mut page = Page::open::<Maze>(r#"{"rules":{"width":2,"height":2},"params":{"levels":1}}"#);
    let at = Point::new(470.0, 150.0);
    for (phase, walked) in [(Phase::Down, false), (Phase::Move, false), (Phase::Cancel, false), (Phase::Up, true)] {
        page.tell(Input::Pointer(Pointer { name: "steer", value: "wide", phase, from: at, at }));
        assert_eq!(page.playthrough().is_over(), walked, "{phase:?}");
    }
    assert!(page.screen().scene.ending.is_some());
}
