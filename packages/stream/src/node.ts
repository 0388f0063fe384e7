export { createFileStorage } from './storage/files'
export { createWorkerPool, serveJobs } from './workers/node'
