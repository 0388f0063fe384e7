import type { Job } from '../job'
import { actorJobs } from './actors'
import { foldJobs } from './fold'
import { livingJobs } from './living'
import { lodJobs } from './lod'
import { loopJobs } from './loop'
import { drawJobs } from './memento-draw'
import { pickJob } from './memento-pick'
import { netJobs } from './net'
import { depthJob } from './occlusion-depth'
import { saveJobs } from './save'
import { soaJobs } from './soa'
import { spatialJobs } from './spatial'
import { scaleJobs } from './spatial-scale'
import { webJobs } from './spatial-web'
import { worldJobs } from './world'

export const jobs: readonly Job[] = [
  ...worldJobs,
  ...foldJobs,
  ...saveJobs,
  ...livingJobs,
  ...soaJobs,
  ...loopJobs,
  ...lodJobs,
  ...drawJobs,
  pickJob,
  ...spatialJobs,
  depthJob,
  ...scaleJobs,
  ...webJobs,
  ...actorJobs,
  ...netJobs,
]
