import { FarfieldError } from '@farfield/base'
import type { ActorDocument } from '../files/document'
import { parseDocument } from '../files/parse'
import type { ActorFile } from '../files/read'
import { readSource } from '../files/source'
import type { ActorGroup, Library } from '../library'
import { clashKeyOf } from '../names'
import { type Problem, Problems, quote, showProblem } from '../problems'
import { resolveDocuments } from '../resolve/resolve'
import { textOf } from '../values'
import { Drafting, type Edit, type Expectation } from './edit'
import { encodeLike } from './encode'
import { printJson } from './json'
import { attributeOf, Subjects } from './subjects'
import { printXml } from './xml'

interface Parsed {
  readonly document: ActorDocument | undefined
  readonly problems: Problems
}

interface Built {
  readonly project: Project
  /** With those that a malformed file keeps off the project's list. */
  readonly errors: readonly Problem[]
}

/** Files, and what they resolve to. It never changes, so a list of them is a history. */
export interface Project {
  /** The files with every edit made. Content that was given as bytes stays bytes, in the same encoding. */
  readonly files: readonly ActorFile[]
  /** With errors, it is what could be made of the files. */
  readonly library: Library
  /** The templates as they are before any sweep, which is what an edit to one changes. */
  readonly templates: readonly ActorGroup[]
  /** What is wrong with the files. */
  readonly problems: readonly Problem[]
  /** Makes all the changes or, by throwing, none. A file that they leave alone is the same object in the result. */
  edit(change: (edit: Edit) => void): Project
  /** Parses only the files that this project doesn't have. */
  withFiles(files: readonly ActorFile[]): Project
}

function parse({ file, content }: ActorFile): Parsed {
  const problems = new Problems()
  const source = readSource(file, content, problems)
  return { document: source && parseDocument(source, problems), problems }
}

const subjectsOf = ({ templates, library: { layouts } }: Project): Subjects => new Subjects({ templates, layouts })

/** The resolver has the last word on whether an edit did what it was asked to. */
function verify(known: readonly Problem[], { project, errors }: Built, expectations: readonly Expectation[]): void {
  if (errors.length > known.length) {
    const added = errors.filter(({ cause }) => !known.some((old) => old.cause === cause))
    throw new FarfieldError(['This edit would break the files.', ...added.map(showProblem)].join('\n'))
  }
  const subjects = subjectsOf(project)
  for (const { subject, component, attribute, value } of expectations) {
    const result = attributeOf(subjects.find(subject).actor, component, attribute)
    // A template's reference may name what only a layout has.
    if ([textOf(result.value), result.text].includes(textOf(value)) || (result.type === 'ref' && 'template' in subject))
      continue
    const cause = result.origin === 'sweep' ? `, because of the sweep at ${result.at.file}:${result.at.line}` : ''
    throw new FarfieldError(
      `${component}.${attribute} would be ${quote(textOf(result.value))} and not ${quote(textOf(value))}${cause}.`,
    )
  }
}

function build(files: readonly ActorFile[], known?: ReadonlyMap<ActorFile, Parsed>): Built {
  const parsed = new Map(files.map((file) => [file, known?.get(file) ?? parse(file)]))
  const problems = new Problems()
  const documents = [...parsed.values()].flatMap((one) => {
    problems.include(one.problems)
    return one.document ?? []
  })
  const library = resolveDocuments(documents, problems)
  const unswept = documents.map((document) => ({ ...document, sweeps: [], actors: null }))
  const hasSweeps = documents.some(({ sweeps }) => sweeps.length > 0)
  const errors = problems.list({ withEchoes: true }).filter(({ severity }) => severity === 'error')
  const project: Project = {
    files,
    library,
    templates: (hasSweeps ? resolveDocuments(unswept, new Problems()) : library).templates,
    problems: problems.list(),
    withFiles: (others) => build(others, parsed).project,
    edit(change) {
      const edit = new Drafting(documents, subjectsOf(project))
      change(edit)
      const edited = files.map((old) => {
        const { document } = parsed.get(old) as Parsed
        const root = document && edit.roots.get(document)
        const text = root && (document.format === 'xml' ? printXml : printJson)(document, root)
        return text === undefined || text === document?.source.text
          ? old
          : { ...old, content: encodeLike(old.content, text) }
      })
      if (edited.every((file, i) => file === files[i])) return project
      const next = build(edited, parsed)
      verify(errors, next, edit.expectations)
      return next.project
    },
  }
  return { project, errors }
}

/** Opens some files for editing. It never throws for bad files: what is wrong with them is in `problems`. */
export const openProject = (files: readonly ActorFile[]): Project => build(files).project

/** Throws if a new layout at `file` would take the name of one of the layouts at `others`, in any letter case. */
export function checkNewLayout(file: string, others: readonly string[]): void {
  const rival = others.find((other) => clashKeyOf(other) === clashKeyOf(file))
  if (rival !== undefined) throw new FarfieldError(`${file}: The layout ${rival} has this name already. Pick another.`)
}
