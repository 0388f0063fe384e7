import { serveExamples } from './examples-site.mjs'

const { url, names } = await serveExamples({ port: Number(process.env.PORT || 5173) })
console.log(`The examples are at ${url}`)
for (const name of names) console.log(`  ${url}${name}/`)
