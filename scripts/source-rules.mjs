// The rules that keep packages apart and logic the same in every engine.
import { posix } from 'node:path'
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
  crowd: 4,
  living: 4,
  rapier: 4,
  simulation: 4,
  stream: 4,
  net: 5,
  devtools: 5,
  react: 5,
  colyseus: 6,
  testing: 6,
  cli: 7,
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
 * The names of the modules that a file imports. `ts.preProcessFile` would miss `export * as name from`.
 * @type {(node: ts.Node, found?: ts.StringLiteralLike[]) => ts.StringLiteralLike[]}
 */
function specifiersIn(node, found = []) {
  let name
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) name = node.moduleSpecifier
  else if (ts.isExternalModuleReference(node)) name = node.expression
  else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) name = node.argument.literal
  else if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) name = node.arguments[0]
  if (name && ts.isStringLiteralLike(name)) found.push(name)
  node.forEachChild((child) => void specifiersIn(child, found))
  return found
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
  for (const specifier of specifiersIn(source)) {
    const problem = importProblem(path, specifier.text)
    report(specifier.getStart(), problem && `it imports ${specifier.text}, but ${problem}`)
  }
  const [area, name] = path.split('/')
  if (area === 'packages' ? !PRESENTATION.includes(name) : path.includes('/sim/')) visit(source)
  return problems
}

/**
 * The import circles in the packages, types included. `texts` has each file by its path, as `problemsIn` takes it.
 * @type {(texts: ReadonlyMap<string, string>) => string[]}
 */
export function circlesIn(texts) {
  /** @type {(path: string) => string[]} */
  const importsOf = (path) =>
    specifiersIn(ts.createSourceFile(path, texts.get(path) ?? '', ts.ScriptTarget.Latest)).flatMap(({ text }) => {
      if (!text.startsWith('.')) return []
      const stem = posix.join(posix.dirname(path), text).replace(/(\.[jt]s|\/)$/, '')
      return [`${stem}.ts`, `${stem}.tsx`, `${stem}.d.ts`, `${stem}/index.ts`].find((file) => texts.has(file)) ?? []
    })
  /** @type {string[]} */
  const problems = []
  const done = new Set()
  /** @type {(path: string, trail: string[]) => void} */
  function visit(path, trail) {
    if (trail.includes(path)) {
      const circle = [...trail.slice(trail.indexOf(path)), path].map((file) => file.split('/').slice(3).join('/'))
      problems.push(`${path}: it is in the import circle ${circle.join(' → ')}.`)
    } else if (!done.has(path)) {
      for (const imported of new Set(importsOf(path))) visit(imported, [...trail, path])
      done.add(path)
    }
  }
  for (const path of texts.keys()) if (path.startsWith('packages/')) visit(path, [])
  return problems
}
