/** What the inspector and the editor both look like. It is a string, so that no file need be served beside them. */
export const THEME = `
.farfield { color-scheme: dark; font: 12px/1.45 system-ui, sans-serif; color: var(--text); font-variant-numeric: tabular-nums;
  --text: #d9e1ec; --dim: #8e9bb0; --panel: #141922; --field: #0b0f15; --raised: #242d3c; --line: #262f3e; --edge: #56637b;
  --accent: #ffab40; --on-accent: #21160a; --bad: #ff8074; --mono: 11px/1.6 ui-monospace, monospace; }
* { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: var(--raised) transparent; }
[hidden][hidden] { display: none; }
h1, h2, h3, p, figure, dl, dd { margin: 0; font-size: inherit; }
h1 { color: var(--accent); font-size: 11px; letter-spacing: .12em; text-transform: uppercase; }
button, input, select { font: inherit; color: inherit; min-width: 0; accent-color: var(--accent); }
button { padding: 3px 10px; border: 1px solid transparent; border-radius: 5px; background: var(--raised); cursor: pointer;
  touch-action: manipulation; user-select: none; }
button:hover:enabled { border-color: var(--edge); }
button:disabled { opacity: .35; cursor: default; }
button[aria-pressed=true] { background: var(--accent); color: var(--on-accent); }
button.quiet { padding: 1px 5px; background: none; color: var(--dim); }
[type=text], [type=number], [type=search], select { height: 25px; padding: 2px 6px; border: 1px solid var(--line); border-radius: 5px;
  background: var(--field); }
[type=number] { appearance: textfield; min-width: calc(var(--letters) * 1ch + 15px); font: var(--mono); text-align: right; }
input::-webkit-inner-spin-button { display: none; }
:focus-visible { outline: 1px solid var(--accent); outline-offset: -1px; }
input[aria-invalid] { border-color: var(--bad); outline-color: var(--bad); color: var(--bad); }
.dim { color: var(--dim); }
.grow { flex: 1; }
.clip { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.row { display: flex; gap: 5px; align-items: center; }
.chips { display: flex; flex-wrap: wrap; gap: 4px; }
.chips button { max-width: 100%; padding: 0 8px; border-radius: 10px; overflow: hidden; }
.problem { color: var(--bad); overflow-wrap: anywhere; }
@media (pointer: coarse) { button, input:not([type=checkbox]), select { min-height: 34px; } button { min-width: 34px; } }
`
