import { serveJobs } from '@farfield/stream'
import { createArena } from '../../sim'

serveJobs(createArena().play)
