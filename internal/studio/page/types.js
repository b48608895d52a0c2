// The shapes of the page's state, and of the messages in protocol.go.

/** @typedef {Record<string, string>} Args Parameters or view options, as on the command line. */
/** @typedef {{subject: string, params: Args}} Choice */
/** @typedef {[number, number]} Pair */

/**
 * @typedef {object} State All that the address holds.
 * @property {Choice[]} sides One, or two side by side.
 * @property {number} side The one that the panel changes.
 * @property {Args} view
 * @property {boolean} spinning
 * @property {boolean} playing
 * @property {number} speed
 */

/**
 * @typedef {object} Catalogue
 * @property {{subject: string, params: Args | null}} first
 * @property {Args | null} view
 * @property {boolean} browse
 * @property {{name: string, summary: string}[]} builtIns
 * @property {string[]} extensions
 * @property {string[]} files
 * @property {number} maxUpload
 */

/**
 * @typedef {object} Frame
 * @property {number} number
 * @property {number} seq
 * @property {boolean} final
 * @property {'' | 'raw' | 'image/jpeg' | 'image/png'} encoding
 * @property {Pair} size
 * @property {[number, number, number, number]} part
 * @property {Pair} full
 * @property {boolean} fixed
 * @property {number} drawMS
 * @property {Args} view
 * @property {Camera} camera
 * @property {number} time
 * @property {number} duration
 * @property {Side[]} sides
 */

/** @typedef {{zoom: number, pan: Pair}} Framing */
/** @typedef {Framing & {yaw: number, pitch: number, light: Pair, steady: Framing | null}} Camera */
/** @typedef {{name: string, view: boolean, message: string}} Problem */

/**
 * @typedef {object} Side
 * @property {string} subject
 * @property {Args} params
 * @property {[number, number, number, number]} pane
 * @property {Problem[]} problems
 * @property {string[]} warnings
 * @property {[string, string][]} rivals
 * @property {boolean} audible
 * @property {Game | null} game
 */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {number} games
 * @property {number} move
 * @property {number} moves
 * @property {number} tried
 * @property {string} turn
 * @property {string} played
 * @property {string} comment
 * @property {Record<string, Args | null>} steps
 * @property {{name: string, colour: string, current: boolean, args: Args}[]} branches
 */

/** @typedef {{min: number, max: number, log: boolean}} Slider */

/**
 * @typedef {object} Declaration
 * @property {string} name
 * @property {string} kind
 * @property {string} help
 * @property {string} allowed
 * @property {string} unit
 * @property {string} default
 * @property {string[]} choices
 * @property {Slider | null} slider
 * @property {number} count
 * @property {string[]} [resets]
 * @property {boolean} keyed
 */

/** @typedef {{title: string, controls: Declaration[]}} Group */
/** @typedef {{sides: {subject: string, summary: string, groups: Group[]}[], view: Group[]}} Panel */
/** @typedef {{[key: string]: unknown}} Facts */
/** @typedef {{seq: number, sides: (Facts | null)[]}} Measures */
/** @typedef {{side: number, args: Args | null, refusal: string}} Outcome */
/** @typedef {{side: number, start: number, seconds: number, take: number}} Excerpt */
/** @typedef {{frame?: Frame, panel?: Panel, measures?: Measures, tried?: Outcome, sound?: Excerpt}} Message */

/**
 * @typedef {object} Binding Joins a control to its parameter.
 * @property {Declaration} declared
 * @property {string} id Of the element that the control's name labels.
 * @property {() => string | undefined} given
 * @property {() => number[] | undefined} automatic What the subject chose, if it says.
 * @property {(text: string | undefined) => void} set Shows a value, or with undefined the default.
 */

/**
 * @typedef {object} Widget
 * @property {Element[]} inputs They go beside the name.
 * @property {Element[]} [below]
 * @property {() => void} update
 */

export {};
