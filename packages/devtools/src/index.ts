export { addInspector, type Inspector, type InspectorOptions } from './inspector/add-inspector'
export type { Inspected, Place } from './inspector/inspected'
