import { THEME } from '../shared/theme'

export const STYLE = `${THEME}
body.farfield { margin: 0; height: 100dvh; overflow: hidden; user-select: none; background: var(--field); font-size: 13px; display: grid;
  grid-template: "bar bar bar" auto "left notices right" auto "left stage right" minmax(0, 1fr) "left problems right" auto
    "left palette right" auto / clamp(150px, 17vw, 250px) minmax(0, 1fr) clamp(310px, 26vw, 380px); }
body > div { display: contents; }
[type=color] { height: 25px; padding: 0; border: 0; background: none; }
button.primary:enabled { background: var(--accent); color: var(--on-accent); font-weight: 600; }

header { grid-area: bar; padding: 7px 12px; background: var(--panel);
  border-bottom: 1px solid var(--line); white-space: nowrap; }
header h1 { margin-right: 8px; }

.outline { grid-area: left; display: flex; flex-direction: column; gap: 8px; padding-top: 10px; min-height: 0;
  background: var(--panel); border-right: 1px solid var(--line); }
.outline > :not(.actors) { margin: 0 10px; }
.chips { max-height: 120px; overflow: auto; flex: none; font-size: 12px; }
.found button { padding: 0 6px; font-size: 12px; }
.actors { overflow: auto; flex: 1; border-top: 1px solid var(--line); }
.actors button { display: flex; justify-content: space-between; gap: 8px; width: 100%; background: none; border-radius: 0; }
.actors button[aria-selected=true] { background: #ffab402b; box-shadow: inset 2px 0 var(--accent); }

.stage { grid-area: stage; position: relative; }
.viewport, .viewport > *, .gizmo, .stage iframe { position: absolute; inset: 0; width: 100%; height: 100%; border: 0; }
.viewport { touch-action: none; outline: none; }
.viewport.placing { cursor: crosshair; }
.hint { grid-area: stage; place-self: end start; z-index: 1; margin: 8px; padding: 3px 9px; border-radius: 5px;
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
.palette button { flex: none; width: 72px; padding: 2px; background: #2a3242; color: inherit; font-size: 11px; }
.palette canvas { display: block; margin: auto; width: 52px; height: 52px; }
.palette button[aria-pressed=true] { border-color: var(--accent); background: #2a3242; color: inherit; }

.notices { grid-area: notices; }
.notices > div { padding: 6px 10px; background: #4d3416; white-space: pre-wrap; }
.problems { grid-area: problems; max-height: 110px; overflow: auto; background: var(--field); user-select: text;
  font: 12px/1.5 ui-monospace, monospace; }
.problems p { padding: 2px 10px; color: var(--bad); }
.problems .warning { color: #ffd75e; }

.inspector { grid-area: right; overflow: auto; background: var(--panel); border-left: 1px solid var(--line); }
.inspector > * { padding: 9px 12px; border-bottom: 1px solid var(--line); }
.inspector h2 { font-size: 15px; }
.inspector dl { display: grid; grid-template-columns: auto 1fr; gap: 5px 12px; margin: 0; border: 0; }
.inspector dd { margin: 0; color: var(--dim); }
.attribute { display: grid; grid-template-columns: 76px minmax(0, 1fr) auto; gap: 5px; align-items: center;
  margin: 4px -12px 0; padding: 0 6px 0 12px; min-height: 25px; }
.attribute .name { color: var(--dim); }
.attribute.overridden { box-shadow: inset 3px 0 var(--accent); }
.attribute.overridden .name { color: var(--accent); font-weight: 600; }
.attribute.mixed .name::after { content: " ≠"; }
.control { display: flex; flex-wrap: wrap; gap: 3px; align-items: center; }
.control > :not([type=checkbox], button) { flex: 1; width: 0; }
.control > [type=range] { flex: 1.6 0 50px; }
.control > [type=checkbox] { margin: 0; }
.actions { display: flex; justify-content: center; width: 42px; }
.actions button { width: 21px; padding: 0; }
.failure { position: fixed; inset: 20vh 0 auto; margin: auto; max-width: 32em; font-size: 18px; }
`
