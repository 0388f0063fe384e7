// Saves until it is killed. It starts when it is sent a line, so that it can boot while another has the save.
import { writeSync } from 'node:fs'
import { createFileStorage } from '@farfield/stream/node'
import { saveForEver } from './storage-rounds.js'

process.stdin.on('end', () => process.exit())
process.stdin.once('data', () => saveForEver(createFileStorage(process.argv[2]), (round) => writeSync(1, `${round}\n`)))
