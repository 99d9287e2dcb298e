// `ashdeck/kernel`. It only gives a definition its types; whatever plays the game checks it.

/** @type {typeof import('./kernel.js').defineGame} */
export const defineGame = (game) => game;
