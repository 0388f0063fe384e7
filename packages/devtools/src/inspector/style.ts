/** A string, so that the built package is only modules and needs no file served beside it. */
export const STYLE = `
.inspector { all: initial; position: fixed; inset: 0; z-index: 2147483647; pointer-events: none; display: grid;
  grid-template: "stage dock" minmax(0, 1fr) / minmax(0, 1fr) min(350px, 55vw);
  color-scheme: dark; font: 12px/1.45 system-ui, sans-serif; color: #d5deea; font-variant-numeric: tabular-nums;
  --panel: #11161e; --field: #0a0e14; --line: #232c3a; --dim: #8593a8; --accent: #ffab40; --mono: 11px/1.6 ui-monospace, monospace; }
@media (max-width: 640px) and (orientation: portrait) {
  .inspector { grid-template: "stage" minmax(0, 1fr) "dock" 52% / minmax(0, 1fr); } }
* { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: #303949 transparent; }
[hidden][hidden] { display: none; }
h1, h2, p, figure, dl, dd { margin: 0; font-size: inherit; }
button, input, select { font: inherit; color: inherit; min-width: 0; accent-color: var(--accent); }
button { padding: 3px 10px; border: 1px solid transparent; border-radius: 5px; background: #222b39; cursor: pointer;
  touch-action: manipulation; user-select: none; }
button:hover:enabled { border-color: #56637b; }
button:disabled { opacity: .25; cursor: default; }
button[aria-pressed=true] { background: var(--accent); color: #21160a; }
input:not([type=range]), select { height: 25px; padding: 2px 6px; border: 1px solid var(--line); border-radius: 5px; background: var(--field); }
input[type=number] { appearance: textfield; flex: none; width: 62px; font: var(--mono); text-align: right; }
input::-webkit-inner-spin-button { display: none; }
:focus-visible { outline: 1px solid var(--accent); outline-offset: -1px; }
.dim { color: var(--dim); }
.row { display: flex; gap: 5px; align-items: center; }
.row > [type=search], .row > [type=range] { flex: 1; width: 0; }
.problem { color: #ff8074; overflow-wrap: anywhere; }
aside > .problem:not(:empty) { padding: 8px 12px; }
.swatch { display: inline-block; width: 8px; height: 8px; margin-right: 6px; border-radius: 2px; }
.chips { display: flex; flex-wrap: wrap; gap: 4px; }
.chips + form { margin-top: 8px; }

aside { grid-area: dock; position: relative; display: flex; flex-direction: column; min-height: 0; pointer-events: auto;
  background: var(--panel); box-shadow: 0 0 0 1px var(--line); }
header { display: flex; gap: 10px; align-items: center; padding: 6px 6px 4px 12px; white-space: nowrap; }
header h1 { color: var(--accent); font-size: 11px; letter-spacing: .12em; text-transform: uppercase; }
header button { background: none; color: var(--dim); }
.clock { flex: 1; overflow: hidden; color: var(--dim); font: var(--mono); text-align: right; }
.bar { display: flex; gap: 5px; padding: 2px 12px 6px; }
.modes { display: flex; gap: 1px; margin-left: auto; border-radius: 5px; overflow: hidden; }
.modes button { border-radius: 0; }
.tabs { display: flex; padding: 0 4px; }
.tabs button { flex: 1; padding: 6px 0; border: 0; border-radius: 0; background: none; color: var(--dim); }
.tabs button[aria-pressed=true] { color: #fff; box-shadow: inset 0 -2px var(--accent); }
main { flex: 1; overflow: hidden auto; overscroll-behavior: contain; border-top: 1px solid var(--line); }
section, figure { padding: 8px 12px; border-bottom: 1px solid var(--line); }
h2 { font-size: 13px; overflow-wrap: anywhere; }

figcaption { display: flex; justify-content: space-between; gap: 8px; white-space: nowrap; }
figcaption b { overflow: hidden; text-overflow: ellipsis; font-weight: 600; }
figure canvas { display: block; width: 100%; height: 50px; margin: 4px 0; border-radius: 3px; background: var(--field); touch-action: pan-y; }
.legend { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 16px; font: var(--mono); }
.legend div { display: flex; justify-content: space-between; gap: 6px; }
.legend dt { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; color: var(--dim); }

table { width: 100%; margin-top: 10px; border-collapse: collapse; color: inherit; font: var(--mono); }
th { border-bottom: 1px solid var(--line); font: 600 11px/2 system-ui, sans-serif; }
th, td { padding: 0 0 0 10px; text-align: right; vertical-align: top; }
td + td { overflow-wrap: anywhere; }
tr > :first-child { padding: 0; text-align: left; }
td:first-child, th + th { color: var(--dim); font-weight: 400; }
td:first-child { min-width: 6em; max-width: 20em; overflow-wrap: break-word; }
tr:hover td { background: #ffffff08; }

.address { color: var(--accent); font: var(--mono); font-size: 12px; overflow-wrap: anywhere; user-select: all; }
.verdict { margin-top: 8px; padding: 8px 10px; border-radius: 6px; background: #181f2a; }
.badge { margin-right: 7px; padding: 0 6px; border: 1px solid; border-radius: 9px; font-size: 11px; white-space: nowrap; }
.gauge { display: flex; flex-wrap: wrap; justify-content: space-between; font: var(--mono); }
.track { position: relative; width: 100%; height: 8px; margin: 9px 0 5px; border-radius: 2px; background: var(--field); }
.track i { position: absolute; top: 0; bottom: 0; }
.band { min-width: 1px; background: #8593a888; }
.track .needle { top: -3px; bottom: -3px; width: 3px; margin-left: -1px; border-radius: 1px; }

.knob { margin: 5px -12px 0; padding: 0 6px 0 12px; }
.knob > span { color: var(--dim); }
.knob button { padding: 2px 5px; background: none; }
.knob.changed { box-shadow: inset 3px 0 var(--accent); }
.knob.changed > span { color: var(--accent); }

.scene { position: absolute; inset: 0; width: 100%; height: 100%; pointer-events: auto; touch-action: none; cursor: crosshair; }
.scene[data-mode=pick] { background: #070a1050; }
.scene[data-mode=detach] { background: #090c12; cursor: grab; }
.stage { grid-area: stage; position: relative; display: flex; flex-direction: column; justify-content: space-between; padding: 8px; overflow: hidden; }
.stage[data-mode=play] > *, .stage[data-mode=pick] .detached, .key:empty { display: none; }
.tools { display: flex; flex-wrap: wrap; gap: 4px 12px; align-items: start; }
.tools > :last-child { margin-left: auto; }
.tools button { pointer-events: auto; padding: 2px 9px; border-radius: 11px; background: #11161ee6; }
.tools [aria-pressed=false] { color: var(--dim); text-decoration: line-through; }
.tools [aria-pressed=true] { color: inherit; border-color: #56637b; }
.key { align-self: end; display: flex; flex-wrap: wrap; gap: 0 14px; padding: 3px 9px; border-radius: 5px; background: #11161ee6;
  color: var(--dim); font: var(--mono); }
@media (pointer: coarse) { button, input:not([type=range]), select, [type=range] { min-height: 34px; } button { min-width: 34px; } }
`
