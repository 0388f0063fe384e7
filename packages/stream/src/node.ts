export { createWorkerPool, serveJobs } from './workers/node'
