// The rules that keep packages apart and logic the same in every engine.
import ts from 'typescript'

/** @type {Record<string, number>} */
const FLOORS = {
  base: 0,
  scheduler: 0,
  soa: 1,
  lod: 2,
  memento: 2,
  spatial: 2,
  webgl2: 2,
  assets: 2,
  collective: 3,
  three: 3,
  actors: 4,
  stream: 4,
  testing: 5,
  devtools: 5,
  cli: 6,
}

/** Packages that only draw, and so may use the engine's own maths. */
const PRESENTATION = ['webgl2', 'three', 'devtools']

/** What the language defines to the last bit. Engines agree on `sqrt` too. */
const EXACT_MATHS = /^(abs|ceil|clz32|floor|fround|imul|max|min|round|sign|sqrt|trunc|[A-Z][A-Z0-9_]*)$/

/** @type {(path: string, specifier: string) => string | undefined} */
function importProblem(path, specifier) {
  const [, own, file] = path.match(/^packages\/([^/]+)\/src\/(.*)/) ?? []
  if (!own)
    return /\/sim\//.test(path) && /\/(view|shared)\/|webgl2/.test(specifier)
      ? 'sim/ must not import the view'
      : undefined
  if (!(own in FLOORS)) return `${own} has no floor in scripts/source-rules.mjs`
  if ((specifier.match(/\.\.\//g) ?? []).length >= file.split('/').length) return 'it reaches outside its package'
  if (specifier === 'bitecs' && path !== 'packages/soa/src/bitecs.ts') return 'only soa/src/bitecs.ts imports bitecs'
  const isPlugin = /^plugin\b/.test(file)
  if (!isPlugin && /^\.+\/plugin\b/.test(specifier)) return 'only the plugin entry may import the plugin'
  const other = specifier.match(/^@farfield\/([^/]+)/)?.[1]
  if (!other) return undefined
  if (!(FLOORS[other] < FLOORS[own])) return `${own} is on floor ${FLOORS[own]}, and ${other} is not below it`
  return FLOORS[own] <= 2 && other !== 'base' && !isPlugin
    ? `outside its plugin entry, ${own} imports only base`
    : undefined
}

/** @type {(node: ts.Node) => string | undefined} */
function mathsProblem(node) {
  if (node.kind === ts.SyntaxKind.AsteriskAsteriskToken || node.kind === ts.SyntaxKind.AsteriskAsteriskEqualsToken) {
    return '** differs between engines. Multiply, or use pow from @farfield/base'
  }
  if (!ts.isIdentifier(node) || node.text !== 'Math') return undefined
  const { parent } = node
  const used = ts.isPropertyAccessExpression(parent)
    ? [parent.name.text]
    : ts.isVariableDeclaration(parent) && ts.isObjectBindingPattern(parent.name)
      ? parent.name.elements.map((element) => (element.propertyName ?? element.name).getText())
      : ['[…]']
  const inexact = used.find((name) => !EXACT_MATHS.test(name))
  return inexact && `Math.${inexact} differs between engines or runs. Use @farfield/base or @farfield/memento`
}

/**
 * What is wrong with one file, whose path is from the root and has forward slashes.
 * @type {(path: string, text: string) => string[]}
 */
export function problemsIn(path, text) {
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true)
  /** @type {string[]} */
  const problems = []
  /** @type {(position: number, problem: string | undefined) => void} */
  const report = (position, problem) => {
    if (problem) problems.push(`${path}:${source.getLineAndCharacterOfPosition(position).line + 1}: ${problem}.`)
  }
  /** @type {(node: ts.Node) => void} */
  const visit = (node) => {
    report(node.getStart(), mathsProblem(node))
    node.forEachChild(visit)
  }
  for (const { fileName, pos } of ts.preProcessFile(text).importedFiles) {
    const problem = importProblem(path, fileName)
    report(pos, problem && `it imports ${fileName}, but ${problem}`)
  }
  const [area, name] = path.split('/')
  if (area === 'packages' ? !PRESENTATION.includes(name) : path.includes('/sim/')) visit(source)
  return problems
}
