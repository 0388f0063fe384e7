import type { Job } from '../job'
import { lodJobs } from './lod'
import { soaJobs } from './soa'
import { spatialJobs } from './spatial'
import { worldJobs } from './world'

export const jobs: readonly Job[] = [...worldJobs, ...soaJobs, ...lodJobs, ...spatialJobs]
