import type { Job } from '../job'
import { lodJobs } from './lod'
import { soaJobs } from './soa'
import { worldJobs } from './world'

export const jobs: readonly Job[] = [...worldJobs, ...soaJobs, ...lodJobs]
