export type { Edit } from './edit'
export { openProject, type Project } from './project'
export type { InLayout, Subject } from './subjects'
