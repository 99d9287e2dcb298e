//! What players read about match-3.

use crate::{Info, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "match3",
    title: Text::new("三消", "Match-3"),
    summary: Text::new(
        "棋盘、交换、消除、掉落、连锁：五个字段撑起一个游戏。",
        "Board, swap, clear, fall, chain: five fields make a game.",
    ),
    rules: &[
        Text::new(
            "交换两枚相邻的棋子，让同色的连成一线（默认三枚）。连不成的交换会被拒绝，不耗步数。",
            "Swap two neighbouring tiles to make a line of one colour (three, by default). A swap that makes none is refused and costs no move.",
        ),
        Text::new(
            "连成的棋子消除，上面的落下，新棋子补满。落下后又连成线就是连锁，每深一层得分更高。在步数用完之前达到目标分数即获胜。",
            "The line clears, the tiles above fall and new ones drop in. If they line up too, that is a chain, and each depth scores more. Reach the target before the moves run out.",
        ),
        Text::new(
            "任何交换都连不成线，就是死局。这时保底会重新发盘；关掉保底，剩下的步数就全部作废。",
            "When no swap makes a line, that is a deadlock, and pity deals a new board. With pity off, the remaining moves are lost.",
        ),
        Text::new(
            "关卡的目标画在棋盘上方，要全部完成：分数、某种颜色的枚数、所有木箱、所有果冻。消掉果冻上的棋子就清除了果冻；在木箱旁连成一线，或用特殊棋子打中它，就去掉一层。木箱和空洞不能交换，棋子会从它们后面落下。",
            "A level shows its goals over the board, and all must be met: a score, so many of a colour, every crate, all the jelly. Jelly goes when the tile on it clears. A crate loses a layer to a line beside it or to a blast. Crates and holes cannot be swapped, and tiles fall past them.",
        ),
        Text::new(
            "有的关卡带特殊棋子，被消除时引爆。四枚一线留下火箭，清除箭头所指的整行或整列；L 形或 T 形留下炸弹，清除 3×3；五枚一线留下彩虹，和哪种颜色交换就清除哪种颜色。两枚特殊棋子可以直接交换，威力更大。",
            "Some levels have specials, which go off when cleared. Four in a line leaves a rocket, which clears the row or column that it points along. An L or a T leaves a bomb, which clears 3×3. Five in a line leaves a rainbow, which clears the colour that it is swapped with. Any two specials can be swapped together for a larger blast.",
        ),
        Text::new(
            "过关得一颗星，剩 3 步得两颗，剩 6 步得三颗。“编辑关卡”可以自己画一关，胜率由一个会漏看交换的休闲机器人试出来；页面的链接就带着这一关。",
            "A win earns a star, or two with 3 moves to spare and three with 6. “Paint a level” makes one of your own, with the win rate of a casual bot that overlooks some swaps. The page’s link carries the level.",
        ),
        Text::new(
            "拖动棋子，或先后点两枚。键盘：方向键移动，空格选中，再按方向键交换；也可以直接按 Shift 加方向键。",
            "Drag a tile, or tap two in turn. With keys: arrows move, Space picks a tile and an arrow then swaps it; Shift with an arrow swaps at once.",
        ),
        Text::new(
            "行从上往下数，列从左往右数。棋盘下方，每一步一根绿柱表示消除的数量，白色标记表示连锁的层数。",
            "Rows count from the top and columns from the left. Under the board, each move has a green bar for tiles cleared and a white mark for the length of its chain.",
        ),
    ],
    ops: Text::new(
        "swap A B：交换两格；格子从左上角的 0 起逐行编号",
        "swap A B exchanges two cells, numbered row by row from 0 at the top left",
    ),
    rules_version: 1,
    seed: 70_701,
    seats: 1,
    naming: Naming {
        turn: "movesUsed",
        energy: "movesLeft",
        player_hp: "score",
        enemy_hp: "scoreLeft",
        block: "maxChain",
        played: "validMoves",
        hand: "chainCounts",
        card_count: "boardSize",
    },
    events: &["swap", "clear", "chain", "pity", "deadlock", "win", "loss"],
};
