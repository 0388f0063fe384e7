import { serveJobs } from '@farfield/stream'
import { createLand } from '../../sim/land/land'
import { surveyLand } from './survey'

serveJobs(({ seed, size }: { seed: number; size: number }, { transfer }) => {
  const survey = surveyLand(createLand(seed, size))
  transfer.push(...[survey.relief, survey.cells, ...survey.masks].map(({ buffer }) => buffer as ArrayBuffer))
  return survey
})
