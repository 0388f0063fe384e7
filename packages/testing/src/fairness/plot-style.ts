export const STYLE = `
:root { color-scheme: light dark; --page: #f6f5f1; --card: #fff; --text: #1a2230; --quiet: #5b6778; --line: #1a22301a; --wide: #b3262d;
  --hue0: #1f66c1; --hue1: #0b8068; --hue2: #b45d00; --hue3: #8448c4 }
@media (prefers-color-scheme: dark) {
  :root { --page: #080d15; --card: #111a28; --text: #f1f5f9; --quiet: #a9b8c9; --line: #ffffff1c; --wide: #ff8f8f;
    --hue0: #74b3ff; --hue1: #55d6b4; --hue2: #ffd776; --hue3: #c9a2ff }
}
* { box-sizing: border-box; margin: 0 }
body { background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums }
main { max-width: 1100px; margin: auto; padding: 40px 20px 60px; overflow-wrap: anywhere }
h1 { font-size: 32px; line-height: 1.2; letter-spacing: -.02em }
h2 { margin: 36px 0 12px; font-size: 20px }
h3 { margin-bottom: 6px; font-size: 12px; letter-spacing: .06em; text-transform: uppercase }
h3, p, dt, i, small, summary, figcaption span { color: var(--quiet); font-style: normal }
i { font-size: 12px; font-weight: 400 }
.lead { max-width: 76ch; margin: 8px 0 24px }
.cards, .plots { display: grid; gap: 14px }
.cards { grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)) }
.plots { grid-template-columns: repeat(auto-fill, minmax(280px, 1fr)) }
.card, figure, .scroll { padding: 14px 16px; border: 1px solid var(--line); border-radius: 12px; background: var(--card) }
.big { color: var(--text); font-size: 32px; font-weight: 650; line-height: 1.25 }
small { font-size: 15px; font-weight: 400 }
dl { display: grid; grid-template-columns: auto auto; gap: 0 12px }
dd { text-align: right }
.hue0 { color: var(--hue0) } .hue1 { color: var(--hue1) } .hue2 { color: var(--hue2) } .hue3 { color: var(--hue3) }
figcaption { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 8px; margin-bottom: 6px }
figcaption span { font-size: 13px }
svg { display: block; width: 100% }
text { fill: var(--quiet); font-size: 10.5px }
.grid { stroke: var(--line) }
.band { fill: currentColor; opacity: .12 }
.fair { stroke: var(--quiet); stroke-dasharray: 3 3 }
.mark { fill: currentColor; stroke: currentColor; stroke-width: 1.4 }
.mark circle { stroke: var(--card); stroke-width: 1 }
.held { fill: var(--card) }
.wide, figcaption .wide { color: var(--wide); font-weight: 650 }
summary { padding: 10px 2px; cursor: pointer }
.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: 13px; white-space: nowrap }
th, td { padding: 5px 8px; text-align: right }
th:first-child { text-align: left }
tr + tr { border-top: 1px solid var(--line) }
`
