/** A string, so that the built package is only modules and needs no file served beside it. */
export const STYLE = `
:root { color-scheme: dark; font: 13px/1.4 system-ui, sans-serif; color: #dde4ee; background: #161b24;
  --panel: #1d232e; --field: #12161e; --line: #303949; --dim: #93a0b4; --accent: #ffab40; --bad: #ff8074; }
* { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: var(--line) transparent; }
[hidden][hidden] { display: none; }
body { margin: 0; height: 100dvh; overflow: hidden; user-select: none; display: grid;
  grid-template: "bar bar bar" auto "left notices right" auto "left stage right" minmax(0, 1fr) "left problems right" auto
    "left palette right" auto / clamp(150px, 18vw, 250px) minmax(0, 1fr) clamp(250px, 26vw, 350px); }
h2, h3, p { margin: 0; font-size: inherit; }
button, input, select { font: inherit; color: inherit; min-width: 0; accent-color: var(--accent); }
button { background: #2a3342; border: 1px solid transparent; border-radius: 5px; padding: 3px 10px; cursor: pointer; }
button:hover:enabled { border-color: #56637b; }
button:disabled { opacity: .4; cursor: default; }
button.primary:enabled { background: var(--accent); color: #21160a; font-weight: 600; }
input[type=text], input[type=number], input[type=search], select { background: var(--field); border: 1px solid var(--line);
  border-radius: 5px; padding: 2px 6px; height: 25px; }
input[type=number] { appearance: textfield; font-variant-numeric: tabular-nums; }
input::-webkit-inner-spin-button { display: none; }
input[type=color] { height: 25px; padding: 0; border: 0; background: none; }
:focus-visible { outline: 1px solid var(--accent); outline-offset: -1px; }
.dim { color: var(--dim); }
.grow { flex: 1; }
.clip { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }

header { grid-area: bar; display: flex; gap: 6px; align-items: center; padding: 7px 12px; background: var(--panel);
  border-bottom: 1px solid var(--line); white-space: nowrap; }
header h1 { font-size: 14px; margin: 0 8px 0 0; }
header label { margin-left: 8px; color: var(--dim); }
header label select { color: #dde4ee; margin-left: 6px; }

.outline { grid-area: left; display: flex; flex-direction: column; gap: 8px; padding-top: 10px; min-height: 0;
  background: var(--panel); border-right: 1px solid var(--line); }
.outline > :not(.actors) { margin: 0 10px; }
.chips { display: flex; flex-wrap: wrap; gap: 4px; max-height: 120px; overflow: auto; flex: none; }
.chips button { padding: 0 8px; border-radius: 10px; font-size: 12px; max-width: 100%; overflow: hidden; }
.chips button[aria-pressed=true] { background: var(--accent); color: #21160a; }
.found { display: flex; justify-content: space-between; align-items: center; }
.found button { padding: 0 6px; font-size: 12px; }
.actors { overflow: auto; flex: 1; border-top: 1px solid var(--line); }
.actors button { display: flex; justify-content: space-between; gap: 8px; width: 100%; background: none; border-radius: 0; }
.actors button[aria-selected=true] { background: #ffab402b; box-shadow: inset 2px 0 var(--accent); }

.stage { grid-area: stage; position: relative; }
.viewport, .viewport > *, .stage iframe { position: absolute; inset: 0; width: 100%; height: 100%; border: 0; }
.viewport { touch-action: none; outline: none; }
.viewport.placing { cursor: crosshair; }
.hint { position: absolute; left: 10px; bottom: 8px; max-width: calc(100% - 20px); padding: 3px 9px; border-radius: 5px;
  font-size: 12px; background: #12161ecc; pointer-events: none; }
.gizmo { pointer-events: none; fill: none; stroke-linejoin: round; }
.gizmo .links { stroke: #7fe3ff; stroke-width: 2; stroke-dasharray: 6 5; }
.gizmo .box { stroke: var(--accent); fill: #ffab4022; }
.handle { cursor: grab; stroke: currentColor; }
.handle .reach { stroke: transparent; stroke-width: 16; pointer-events: stroke; }
.handle .line { stroke-width: 3; fill: currentColor; filter: drop-shadow(0 0 1px #000); }
.handle.x { color: #ff6159; } .handle.y { color: #7be06a; } .handle.z { color: #5aa7ff; } .handle.turn { color: #ffd75e; }
.handle.turn .line { fill: none; stroke-width: 2; }
.handle:hover { color: #fff; }

.palette { grid-area: palette; display: flex; flex-wrap: wrap; gap: 5px; padding: 7px; max-height: min(170px, 21vh); overflow: auto; background: var(--panel);
  border-top: 1px solid var(--line); }
.palette button { flex: none; width: 72px; padding: 2px; background: #2a3242; font-size: 11px; }
.palette canvas { display: block; margin: auto; width: 52px; height: 52px; }
.palette button[aria-pressed=true] { border-color: var(--accent); }

.notices { grid-area: notices; }
.notices > div { display: flex; gap: 6px; align-items: center; padding: 6px 10px; background: #4d3416; white-space: pre-wrap; }
.problems { grid-area: problems; max-height: 110px; overflow: auto; background: var(--field); user-select: text;
  font: 12px/1.5 ui-monospace, monospace; }
.problems p { padding: 2px 10px; color: var(--bad); }
.problems .warning { color: #ffd75e; }

.inspector { grid-area: right; overflow: auto; background: var(--panel); border-left: 1px solid var(--line); }
.inspector > * { padding: 9px 12px; border-bottom: 1px solid var(--line); }
.inspector h2 { font-size: 15px; }
.inspector dl { display: grid; grid-template-columns: auto 1fr; gap: 5px 12px; margin: 0; border: 0; }
.inspector dd { margin: 0; color: var(--dim); }
.line-up { display: flex; gap: 6px; align-items: center; }
.line-up + .line-up { margin-top: 6px; }
.attribute { display: grid; grid-template-columns: 76px minmax(0, 1fr) 42px; gap: 5px; align-items: center;
  margin: 4px -12px 0; padding: 0 6px 0 12px; min-height: 25px; }
.attribute .name { color: var(--dim); }
.attribute.overridden { box-shadow: inset 3px 0 var(--accent); }
.attribute.overridden .name { color: var(--accent); font-weight: 600; }
.attribute.mixed .name::after { content: " ≠"; }
.control { display: flex; gap: 3px; align-items: center; }
.control > :not([type=checkbox], button) { flex: 1; width: 0; }
.control > [type=range] { flex: 1.6; }
.control > [type=checkbox] { margin: 0; }
.small button { padding: 0; width: 21px; height: 21px; background: none; color: var(--dim); }
.small button:hover:enabled { color: #fff; }
.small { display: flex; }
.failure { position: fixed; inset: 20vh 0 auto; margin: auto; max-width: 32em; font-size: 18px; }
`
