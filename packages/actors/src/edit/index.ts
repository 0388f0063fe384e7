export type { Edit } from './edit'
export { checkNewLayout, openProject, type Project } from './project'
export type { InLayout, Subject } from './subjects'
