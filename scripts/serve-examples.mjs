import { serveExamples } from './examples-site.mjs'

const { url } = await serveExamples({ port: Number(process.env.PORT || 5173) })
console.log(`The examples are at ${url}`)
console.log(`That opens frontier. The gallery of them all is at ${url}gallery/`)
