import { serveExamples } from '../scripts/examples-site.mjs'
import { manualServer } from './manual-server.mjs'

const { url } = await serveExamples({ port: Number(process.env.PORT || 5173), beside: manualServer })
console.log(`The examples are at ${url}`)
console.log(`That opens frontier. The gallery of them all is at ${url}gallery/`)
console.log(`The manual is at ${url}manual/`)
