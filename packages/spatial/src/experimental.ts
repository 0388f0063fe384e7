export { createFaceLists, type FaceLists, type FaceListsOptions } from './trees/face-lists'
export { createWeb, type Web, type WebOptions } from './web/web'
