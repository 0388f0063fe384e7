import { THEME } from '../shared/theme'

export const STYLE = `
.farfield { all: initial; position: fixed; inset: 0; z-index: 2147483647; pointer-events: none; display: grid;
  grid-template: "stage dock" minmax(0, 1fr) / minmax(0, 1fr) min(350px, 55vw); }
@media (max-width: 640px) and (orientation: portrait) {
  .farfield { grid-template: "stage" minmax(0, 1fr) "dock" 52% / minmax(0, 1fr); } }
.farfield > div { display: contents; }
${THEME}
.row > [type=search], .row > [type=range] { flex: 1; width: 0; }
.swatch { display: inline-block; width: 8px; height: 8px; margin-right: 6px; border-radius: 2px; }
.chips + form { margin-top: 8px; }

aside { grid-area: dock; display: flex; flex-direction: column; min-height: 0; pointer-events: auto;
  background: var(--panel); box-shadow: 0 0 0 1px var(--line); }
aside > .problem { padding: 8px 12px; }
header { padding: 8px 7px 6px 12px; }
.clock { flex: 1; color: var(--dim); font: var(--mono); text-align: right; }
.bar, .tools { padding: 2px 12px 6px; }
.modes { display: flex; gap: 1px; margin-left: auto; border-radius: 5px; overflow: hidden; }
.modes button { border-radius: 0; }
.tools { display: grid; gap: 7px; }
.tools .row button { flex: 1; padding: 1px; }
.tools [aria-pressed=false] { background: none; color: var(--dim); text-decoration: line-through; }
.tools .chips [aria-pressed=true] { background: none; color: inherit; border-color: var(--edge); }
.tabs { display: flex; padding: 0 4px; }
.tabs button { flex: 1; padding: 6px 0; border: 0; border-radius: 0; background: none; color: var(--dim); }
.tabs button[aria-pressed=true] { color: #fff; box-shadow: inset 0 -2px var(--accent); }
main { flex: 1; overflow: hidden auto; overscroll-behavior: contain; border-top: 1px solid var(--line); }
section, figure { padding: 8px 12px; border-bottom: 1px solid var(--line); }
h2 { font-size: 13px; overflow-wrap: anywhere; }

figcaption { display: flex; justify-content: space-between; gap: 8px; white-space: nowrap; }
figcaption b { font-weight: 600; }
.picture { display: block; width: 100%; margin-top: 6px; image-rendering: pixelated; }
.u-wrap { position: relative; }
.u-wrap canvas { display: block; width: 100%; height: 100%; }
.u-under, .u-over, .u-axis, .u-cursor-x { position: absolute; }
.u-cursor-x { height: 100%; border-right: 1px solid var(--text); pointer-events: none; }
.u-off { display: none; }
.legend { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 0 16px; font: var(--mono); }
.legend div { display: flex; justify-content: space-between; gap: 6px; }

table { width: 100%; margin-top: 10px; border-collapse: collapse; color: inherit; font: var(--mono); }
th { border-bottom: 1px solid var(--line); font: 600 11px/2 system-ui, sans-serif; }
th, td { padding: 0 0 0 10px; text-align: right; vertical-align: top; }
td + td { overflow-wrap: anywhere; }
tr > :first-child { padding: 0; text-align: left; }
td:first-child, th + th { color: var(--dim); font-weight: 400; }
td:first-child { min-width: 6em; max-width: 20em; overflow-wrap: break-word; }
button.link { min-height: 0; padding: 0; border: 0; background: none; color: var(--accent); font: inherit; text-align: right;
  text-decoration: underline; white-space: normal; }
tr:hover td { background: #ffffff08; }

.address { color: var(--accent); font: var(--mono); font-size: 12px; overflow-wrap: anywhere; user-select: all; }
.verdict { margin-top: 8px; padding: 8px 10px; border-radius: 6px; background: #1b222e; }
.badge { margin-right: 7px; padding: 0 6px; border: 1px solid; border-radius: 9px; font-size: 11px; white-space: nowrap; }
.gauge { display: flex; flex-wrap: wrap; justify-content: space-between; font: var(--mono); }
.track { position: relative; width: 100%; height: 8px; margin: 9px 0 5px; border-radius: 2px; background: var(--field); }
.track i { position: absolute; top: 0; bottom: 0; }
.band { min-width: 1px; background: #8593a888; }
.track .needle { top: -3px; bottom: -3px; width: 3px; margin-left: -1px; border-radius: 1px; }

.knob { margin: 5px -12px 0; padding: 0 6px 0 12px; }
.knob > span { color: var(--dim); }
.knob [type=number] { flex: none; width: 62px; }
.knob.changed { box-shadow: inset 3px 0 var(--accent); }
.knob.changed > span { color: var(--accent); }

.scene { grid-area: stage; width: 100%; height: 100%; pointer-events: auto; touch-action: none; cursor: crosshair; }
.scene.Play { visibility: hidden; }
.scene.Pick { background: #070a1050; }
.scene.Detach { background: #090c12; cursor: grab; }
.key { grid-area: stage; place-self: end; display: flex; flex-wrap: wrap; gap: 0 14px; margin: 8px; padding: 3px 9px; border-radius: 5px;
  background: #141922e6; color: var(--dim); font: var(--mono); }
`
