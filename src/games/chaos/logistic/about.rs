//! What players read about the logistic map.

use crate::{Info, Naming, Text};

pub(super) const INFO: &Info = &Info {
    id: "logistic",
    title: Text::new("逻辑斯蒂映射", "The logistic map"),
    summary: Text::new(
        "一行算式，没有一点随机，却可以无法预测。",
        "One line of arithmetic with no chance in it, and still it can be beyond prediction.",
    ),
    rules: &[
        Text::new(
            "每一步把 x 换成 R × x × (1 − x)。R 小时 x 停在一点；R 变大，它在 2、4、8……个点之间循环，点数叫周期，每次翻倍叫分岔。约 3.569946 是混沌边缘，过了那里，多数轨道（x 走过的路）不再重复。",
            "Each step replaces x with R × x × (1 − x). For a small R, x settles on one point. As R grows it cycles through 2, 4, 8… points: that number is the period, and each doubling is a fork. About 3.569946 is the edge of chaos, past which most orbits (the paths of x) never repeat.",
        ),
        Text::new(
            "上方的分岔图画出每个 R 下 x 最终到过的位置。点一下选择 R，拖出一个框放大（触屏上横着起手）：每根枝条里都藏着整棵树。",
            "The bifurcation diagram at the top shows where x ends up for each R. Click to choose R, or drag a box to zoom (by touch, set off sideways): each branch holds the whole tree again.",
        ),
        Text::new(
            "蛛网图把同一条轨道画在抛物线和对角线之间：竖着走是算一步，横着走是把结果当作新的 x。点它可以选择起点。",
            "The cobweb draws the orbit between the parabola and the diagonal: up or down to take a step, across to make the result the new x. Click it to choose the start.",
        ),
        Text::new(
            "虚线是孪生轨道，起点只差一点点。在混沌里差距成倍增长，所以在对数刻度上是一道斜坡。差到 0.01（默认）就算分开；还没分开，可以点“加步数”。",
            "The dashed line is a twin that starts a hair away. In chaos the gap between them keeps multiplying, so on the logarithmic chart it is a ramp. They have parted once it reaches 0.01 (by default); if the run ends first, press More steps.",
        ),
        Text::new(
            "键盘：空格走一步，左右方向键改变 R，+ 和 − 缩放，0 回到全图。",
            "With keys: Space takes a step, Left and Right change R, + and − zoom, and 0 shows the whole diagram.",
        ),
    ],
    ops: Text::new("step 走一步；step N 走 N 步", "step takes one step; step N takes N"),
    rules_version: 1,
    seed: 1,
    seats: 1,
    naming: Naming {
        turn: "step",
        energy: "stepsLeft",
        player_hp: "xBillionths",
        enemy_hp: "twinBillionths",
        block: "period",
        played: "stepsBelowHalf",
        hand: "rawValues",
        card_count: "partedAt",
    },
    events: &["low", "high"],
};
