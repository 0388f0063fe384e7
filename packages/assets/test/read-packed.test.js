import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { build as esbuild } from 'esbuild'
import fc from 'fast-check'
import { build as vite } from 'vite'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { esbuildKernels } from '../../../scripts/kernels.mjs'
import { root, sourcesByImport } from '../../../scripts/packages.mjs'
import { openPage } from '../../../test/support/chromium.js'
import { readModel } from '../src/gltf'
import { transcode } from '../src/gltf/ktx2'
import { Warnings } from '../src/gltf/refusal'
import { bytesOf, glbOf, gltfOf, ktx2Of, modelBytes, paintedWith, partsOf } from './models.js'
import { groundOf, heightAt, SQUARES } from './packed-models.js'

const DRACO = 'KHR_draco_mesh_compression'
const [plain, draco, meshopt] = [await groundOf('none'), await groundOf('draco'), await groundOf('meshopt')]
const painted = (kind, change = () => {}) => {
  const image = ktx2Of(kind)
  return bytesOf(paintedWith(change(image) ?? image))
}

function changed(glb, change) {
  const { json, binary } = partsOf(glb)
  change(json, binary)
  return glbOf(json, binary)
}

function expectGround({ mesh: { positions, colors }, triangles, warnings }) {
  expect([triangles, warnings]).toEqual([2 * SQUARES * SQUARES, []])
  let most = 0
  for (let i = 0; i < positions.length; i += 3) {
    const [x, y, z] = positions.subarray(i, i + 3)
    most = Math.max(most, Math.abs(y - heightAt(x, z)), Math.abs(colors[i] - x / SQUARES))
  }
  expect(most).toBeLessThan(0.005)
}

test.for([
  ['Draco', draco],
  [
    'Draco whose counts are from before it merged vertices',
    changed(draco, (json) => (json.accessors = json.accessors.map((each) => ({ ...each, count: each.count + 300 })))),
  ],
  ['Draco with no accessor for its indices', changed(draco, (json) => delete json.meshes[0].primitives[0].indices)],
  ['EXT_meshopt_compression', meshopt],
  [
    'KHR_meshopt_compression',
    Buffer.from(meshopt.toString('latin1').replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1'),
  ],
])('%s is decoded', async ([, bytes]) => expectGround(await readModel(bytes)))

test('Draco primitives that share their accessors keep their own shapes', async (context) => {
  const sphere = partsOf(modelBytes(context, 'sphere.draco.glb'))
  const ground = partsOf(draco)
  const { json, binary } = sphere
  const [first] = json.meshes[0].primitives
  const { POSITION } = ground.json.meshes[0].primitives[0].extensions[DRACO].attributes
  const bufferView =
    json.bufferViews.push({ buffer: 0, byteOffset: binary.length, byteLength: ground.binary.length }) - 1
  delete json.accessors[first.attributes.POSITION].min
  json.meshes[0].primitives.push({
    indices: first.indices,
    attributes: { POSITION: first.attributes.POSITION },
    extensions: { [DRACO]: { bufferView, attributes: { POSITION } } },
  })
  const { mesh } = await readModel(glbOf(json, Buffer.concat([binary, ground.binary])))
  expect(mesh.parts.map(({ count }) => count / 3)).toEqual([3072, 2 * SQUARES * SQUARES])
})

test('compressed vertices outside their stated bounds get a warning', async () => {
  for (const glb of [draco, meshopt]) {
    const { warnings } = await readModel(changed(glb, (json) => (json.accessors.find(({ max }) => max).max[0] = 3)))
    expect(warnings).toEqual([expect.stringContaining('meshes[0].primitives[0] may be damaged')])
  }
})

test.for(['etc1s', 'uastc'])('KTX2 in %s becomes pixels, from the top row down', async (kind) => {
  const { width, height, data } = (await readModel(painted(kind))).mesh.parts[0].material.texture.image
  expect([width, height]).toEqual([32, 16])
  const corners = [0, 31, 15 * 32, 511].map((pixel) =>
    [...data.subarray(4 * pixel, 4 * pixel + 4)].map((byte) => Math.round(byte / 64)),
  )
  expect(corners).toEqual([
    [4, 0, 0, 4],
    [0, 4, 0, 4],
    [0, 0, 4, 4],
    [4, 4, 4, 1],
  ])
})

test('KTX2 gives a smaller mipmap as the room for pixels runs out', async () => {
  const warnings = new Warnings()
  const { width, height, data } = await transcode('images[0]', ktx2Of('uastc'), 1000, warnings)
  const inRed = data.subarray(4 * (2 * width + 4)).slice(0, 4)
  expect([width, height, data.length, ...inRed.map((byte) => Math.round(byte / 64))]).toEqual([16, 8, 512, 4, 0, 0, 4])
  expect(warnings.list()).toEqual(['images[0] is read at 16 by 8 pixels, to save memory.'])
})

let folder

/** The reader as the package's build writes it: with its dependencies left out, and no plugin needed any more. */
beforeAll(async () => {
  const cache = join(root, 'packages/assets/node_modules/.cache')
  mkdirSync(cache, { recursive: true })
  folder = mkdtempSync(join(cache, 'reader-'))
  await esbuild({
    entryPoints: [join(root, 'packages/assets/src/gltf.ts')],
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'neutral',
    mainFields: ['module', 'main'],
    external: [
      'node:*',
      ...Object.keys(JSON.parse(readFileSync(join(root, 'packages/assets/package.json'))).dependencies),
    ],
    alias: sourcesByImport(),
    plugins: [esbuildKernels],
  })
})
afterAll(() => rmSync(folder, { recursive: true }))

const MOST_MEGABYTES = 400

/** Reads files in turn in one process whose memory is capped, and gives each one's triangles or error. */
async function readUnderCap(context, files) {
  context.skip(process.platform !== 'linux', 'only Linux caps the memory of a process in this way.')
  for (const [i, bytes] of files.entries()) writeFileSync(join(folder, `${i}.glb`), bytes)
  const script = `
    import { readFileSync } from 'node:fs'
    import { readModel } from './gltf.mjs'
    const results = []
    for (let i = 0; i < ${files.length}; i++) {
      results.push(await readModel(readFileSync(i + '.glb')).then((model) => model.triangles, String))
    }
    console.log(JSON.stringify({ results, megabytes: process.resourceUsage().maxRSS / 1024 }))`
  writeFileSync(join(folder, 'capped.mjs'), script)
  const command = `ulimit -d ${1024 * MOST_MEGABYTES} && exec "$0" capped.mjs`
  const { stdout, stderr } = await promisify(execFile)('sh', ['-c', command, process.execPath], { cwd: folder })
  expect(stderr).toBe('')
  return JSON.parse(stdout)
}

function instanced(count) {
  const json = gltfOf({ POSITION: [3, new Float32Array(90)] })
  const TRANSLATION = json.accessors.push({ type: 'VEC3', componentType: 5126, count }) - 1
  json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION } } }
  return bytesOf(json)
}

/** The header of a sequential Draco mesh, whose faces and points are counted in varints. */
const dracoClaiming = (...counts) =>
  changed(draco, (_, binary) => binary.fill(0).set([...Buffer.from('DRACO'), 2, 2, 1, 0, 0, 0, ...counts]))

test('damaged and oversized models are refused in little memory, and later reads are whole', async (context) => {
  const packingOf = (json, mode) =>
    json.bufferViews.map((view) => view.extensions.EXT_meshopt_compression).find((each) => each.mode === mode)
  const repacked = (mode, values) =>
    changed(meshopt, (json) => {
      for (const view of json.bufferViews) view.byteLength = 4e9
      Object.assign(packingOf(json, mode), values)
    })
  const sized = (side, levels) => (image) => {
    for (const [at, value] of [
      [20, side],
      [24, side],
      [40, levels],
    ])
      image.writeUInt32LE(value, at)
  }
  const cases = [
    [changed(draco, (_, binary) => binary.fill(7, 20)), /Draco data of meshes\[0\].primitives\[0\] is damaged/],
    [changed(draco, (json) => (json.bufferViews[0].byteLength >>= 1)), /Draco data .* is damaged/],
    [
      changed(draco, (json) => (json.meshes[0].primitives[0].extensions[DRACO].attributes.COLOR_0 = 9)),
      /Draco data .* is damaged/,
    ],
    [changed(draco, (json) => (json.accessors[0].count = 6e7)), /20000000 triangles, and the limit is/],
    [changed(draco, (json) => (json.accessors[0].count = 3)), /has 864 values, but accessors\[0\].count is 3/],
    [dracoClaiming(0, 0xff, 0xff, 0xff, 0x3f, 1, 1, 1, 0, 9, 3, 0, 0, 0), /Draco data .* ask for more memory/],
    [changed(meshopt, (_, binary) => binary.fill(0)), /meshopt data of bufferViews\[\d\] is damaged/],
    [repacked('ATTRIBUTES', { count: 4e9 }), /past the limit of \d+ bytes unpacked/],
    [repacked('ATTRIBUTES', { count: 4e7 }), /can't hold 40000000 values/],
    [repacked('TRIANGLES', { byteStride: 3 }), /can't have mode "TRIANGLES"/],
    [repacked('ATTRIBUTES', { filter: 'QUATERNION' }), /can't have mode "ATTRIBUTES" and filter "QUATERNION"/],
    [painted('etc1s', (image) => image.subarray(0, -9)), /images\[0\] is cut off/],
    [painted('etc1s', sized(16384, 1)), /16384 by 16384 pixels. The limits/],
    [painted('uastc', sized(4096, 1)), /images\[0\] is damaged KTX2/],
    [painted('uastc', (image) => void image.writeUInt32LE(1.5e9, 96)), /images\[0\] is damaged KTX2/],
    [instanced(5e7), /500000000 triangles, and the limit is/],
    [instanced(9e5), /too large for the memory that there is/],
  ]
  const { results, megabytes } = await readUnderCap(context, [
    ...cases.map(([bytes]) => bytes),
    draco,
    meshopt,
    painted('uastc'),
  ])
  expect(results).toEqual([
    ...cases.map(([, message]) => expect.stringMatching(RegExp(`^FarfieldError: model: .*${message.source}`))),
    288,
    288,
    1,
  ])
  expect(megabytes).toBeLessThan(MOST_MEGABYTES / 2)
})

test('real files with wrong bytes give a model or a refusal', async (context) => {
  const [sphere, fox] = ['sphere.draco.glb', 'Fox.meshopt.glb'].map((name) => modelBytes(context, name))
  const still = changed(fox, (json) => delete json.animations)
  const hurt = (bytes, { place, byte }, from, span) =>
    void bytes.fill(byte, from + (place % span), from + (place % span) + 3)
  const wounds = fc.sample(fc.record({ place: fc.noBias(fc.nat()), byte: fc.noBias(fc.nat(255)) }), 12)
  const files = wounds.flatMap((wound, i) => [
    changed(sphere, (_, binary) => hurt(binary, wound, 0, i % 2 ? 40 : binary.length - 3)),
    changed(still, (json, binary) => hurt(binary, wound, json.bufferViews[0].byteLength, 6000)),
    painted(i % 2 ? 'etc1s' : 'uastc', (image) => hurt(image, wound, 12, image.length - 15)),
  ])
  const { results } = await readUnderCap(context, [...files, sphere, still])
  expect(results.slice(-2)).toEqual([3072, 576])
  const refusals = results.filter((result) => typeof result === 'string')
  expect(refusals.length).toBeGreaterThan(files.length / 6)
  expect(refusals.filter((refusal) => !refusal.startsWith('FarfieldError: model: '))).toEqual([])
})

test('a page that Vite or esbuild bundles loads each decoder from its own server, only when it is needed', async (context) => {
  const { page, errors } = await openPage(context)
  const main = join(folder, 'main.js')
  writeFileSync(main, "import { readModel } from './gltf.mjs'\nwindow.readModel = readModel")
  const { warnings } = await esbuild({
    entryPoints: [main],
    outdir: join(folder, 'esbuild'),
    bundle: true,
    splitting: true,
    format: 'esm',
  })
  expect(warnings).toEqual([])
  const rolldownOptions = { input: main, output: { entryFileNames: 'main.js' } }
  await vite({
    configFile: false,
    root: folder,
    base: './',
    logLevel: 'error',
    build: { outDir: 'vite', rolldownOptions },
  })
  const server = createServer(({ url }, response) => {
    const isScript = url.endsWith('.js')
    response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html')
    response.end(
      isScript
        ? readFileSync(join(folder, url))
        : '<link rel="icon" href="data:,"><script type="module" src="main.js"></script>',
    )
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  context.onTestFinished(() => void server.close())
  const requests = []
  page.on('request', (request) => requests.push(request.url()))
  for (const bundler of ['esbuild', 'vite']) {
    const home = `http://127.0.0.1:${server.address().port}/${bundler}/`
    await page.goto(home)
    const seen = []
    for (const bytes of [plain, draco, meshopt, painted('etc1s')]) {
      const triangles = await page.evaluate(
        async (bytes) => (await window.readModel(Uint8Array.from(bytes))).triangles,
        [...bytes],
      )
      const urls = requests.splice(0)
      expect(urls.filter((url) => !url.startsWith(home))).toEqual([])
      const code = urls
        .filter((url) => url.endsWith('.js'))
        .map((url) => readFileSync(join(folder, new URL(url).pathname), 'utf8'))
      const marks = [
        'DecodeArrayToMesh',
        'meshopt_decodeVertexBuffer',
        'basis_transcoder',
        'tRNS',
        'maxResolutionInMP limit',
      ]
      seen.push([triangles, ...marks.filter((mark) => code.some((text) => text.includes(mark)))])
    }
    expect(seen, bundler).toEqual([
      [288],
      [288, 'DecodeArrayToMesh'],
      [288, 'meshopt_decodeVertexBuffer'],
      [1, 'basis_transcoder'],
    ])
  }
  expect(errors).toEqual([])
})
