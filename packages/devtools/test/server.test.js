// Every request goes to the server that the test has just started.
import { chmodSync, closeSync, openSync, readFileSync, statSync, symlinkSync } from 'node:fs'
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import { expect, test, vi } from 'vitest'
import { serveFiles } from './folder.js'

/** The error codes that the next renames fail with. */
const refusals = await vi.hoisted(async () => {
  const { default: fs } = await import('node:fs')
  const [refusals, { rename }] = [[], fs]
  fs.rename = (from, to, done) =>
    refusals.length > 0 ? done(Object.assign(new Error('Refused'), { code: refusals.shift() })) : rename(from, to, done)
  return refusals
})

const OLD = '<layout/>'
const NEW = '<layout><actor id="a"/></layout>'

async function start(context) {
  const folder = await serveFiles(context, {
    'keep.xml': OLD,
    'more/yard.json': '{ "actors": [] }',
    'broken.xml': '<templates><template',
    'package.json': '{ "templates": {} }',
    'settings.json': '{ "cast": { "actors": [] } }',
    'node_modules/other/keep.xml': OLD,
    '../outside/keep.xml': OLD,
  })
  symlinkSync(folder.pathOf('../outside'), folder.pathOf('door'))
  symlinkSync(folder.pathOf('../outside/keep.xml'), folder.pathOf('link.xml'))
  symlinkSync(folder.pathOf('../outside/new.xml'), folder.pathOf('dangling.xml'))
  const { origin, port } = new URL(folder.url)
  const send = (method, path, headers = {}, body = undefined) =>
    new Promise((resolve, reject) => {
      const given = Object.fromEntries(Object.entries(headers).filter(([, value]) => value !== undefined))
      request(`${origin}${path}`, { method, headers: given, agent: false }, async (response) =>
        resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
      )
        .on('error', reject)
        .end(body)
    })
  const [, token] = (await send('GET', '/')).body.match(/name="farfield-token" content="(\w+)"/)
  const own = { origin, 'farfield-token': token }
  const { files } = JSON.parse((await send('GET', '/files', own)).body)
  const { version } = files.find(({ path }) => path === 'keep.xml')
  const change = (path, content = NEW, from = version) => ({ path, version: from, base64: btoa(content) })
  const save = (changes, headers) => send('PUT', '/files', { ...own, ...headers }, JSON.stringify(changes))
  return { ...folder, port, send, own, files, change, save }
}

test('it lists only actor files that are inside the folder, and saves by replacing them', async (context) => {
  const { url, files, pathOf, read, change, save, snapshot } = await start(context)
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/)
  expect(files.map(({ path }) => path)).toEqual(['broken.xml', 'keep.xml', 'more/yard.json'])
  chmodSync(pathOf('keep.xml'), 0o660)
  const reader = openSync(pathOf('keep.xml'))
  const count = snapshot().length
  expect((await save([change('keep.xml'), change('more/new.xml', OLD, '')])).status).toBe(200)
  // Whoever had the file open still has all of the old one.
  expect([readFileSync(reader, 'utf8'), read('keep.xml'), read('more/new.xml')]).toEqual([OLD, NEW, OLD])
  closeSync(reader)
  expect([statSync(pathOf('keep.xml')).mode & 0o777, snapshot().length]).toEqual([0o660, count + 1])
})

test.skipIf(process.platform === 'win32')('whatever it lists, it reads and saves', async (context) => {
  const { write, read, send, own, change, save } = await start(context)
  write('act 1: keep.xml', OLD)
  expect((await send('GET', '/files', own)).body).toContain('act 1: keep.xml')
  expect((await send('GET', `/file?${new URLSearchParams({ path: 'act 1: keep.xml' })}`, own)).status).toBe(200)
  expect([(await save([change('act 1: keep.xml')])).status, read('act 1: keep.xml')]).toEqual([200, NEW])
})

test('a rename is tried again while the file is busy, and one that fails leaves all as it was', async (context) => {
  const { read, change, save, snapshot } = await start(context)
  const before = snapshot()
  refusals.push('EIO')
  expect([(await save([change('keep.xml')])).status, snapshot()]).toEqual([500, before])
  refusals.push('EPERM', 'EBUSY')
  expect([(await save([change('keep.xml')])).status, read('keep.xml'), refusals]).toEqual([200, NEW, []])
})

test('it answers only its own page', async (context) => {
  const { port, send, own, change, save, snapshot } = await start(context)
  const before = snapshot()
  const rebound = `elsewhere.test:${port}`
  for (const headers of [
    { 'farfield-token': undefined },
    { 'farfield-token': 'f'.repeat(own['farfield-token'].length) },
    { origin: undefined },
    { origin: 'null' },
    { origin: 'http://elsewhere.test' },
    { origin: `http://127.0.0.1:${Number(port) + 1}` },
    { host: rebound, origin: `http://${rebound}` },
  ]) {
    expect((await save([change('keep.xml')], headers)).status, JSON.stringify(headers)).toBe(403)
  }
  expect((await send('GET', '/', { host: rebound })).status).toBe(403)
  expect((await send('GET', '/file?path=keep.xml')).status).toBe(403)
  const preflight = await send('OPTIONS', '/files', { origin: 'http://elsewhere.test' })
  expect([preflight.status, preflight.headers['access-control-allow-origin']]).toEqual([403, undefined])
  expect((await send('GET', '/')).headers['content-security-policy']).toContain("frame-ancestors 'self'")
  expect(snapshot()).toEqual(before)
  const local = { host: `localhost:${port}`, origin: `http://localhost:${port}` }
  expect((await save([change('keep.xml')], local)).status).toBe(200)
})

test('it reads and writes nothing outside the folder, and no other kind of file', async (context) => {
  const { send, own, pathOf, change, save, snapshot } = await start(context)
  const before = snapshot()
  for (const path of [
    ...['../outside/keep.xml', 'more/../../outside/keep.xml', '..\\outside\\keep.xml', pathOf('../outside/keep.xml')],
    ...['door/keep.xml', 'door/new.xml', 'link.xml', 'dangling.xml', 'node_modules/other/keep.xml', 'keep.xml\0.xml'],
    ...['package.json', 'settings.json', 'editor.ts', '.hidden.xml', 'nowhere/keep.xml', ''],
  ]) {
    // Each comes after a write that would be fine alone, and as both a new file and an old one.
    for (const write of [change(path), change(path, NEW, '')]) {
      expect((await save([change('keep.xml'), write])).status, path).toBe(403)
    }
    expect([403, 404]).toContain((await send('GET', `/file?${new URLSearchParams({ path })}`, own)).status)
  }
  for (const [body, status] of [
    [[change('keep.xml', '<layout><actor')], 403],
    [[change('tsconfig.json', '{ "compilerOptions": {} }', '')], 403],
    [[change('keep.xml'), change('keep.xml')], 400],
    [[null], 400],
    [{ path: 'keep.xml' }, 400],
  ]) {
    expect((await save(body)).status).toBe(status)
  }
  expect((await send('PUT', '/files', { ...own, 'content-length': 1e9 })).status).toBe(413)
  expect(snapshot()).toEqual(before)
})

test('a save never replaces a version that it has not seen', async (context) => {
  const { write, read, change, save, snapshot } = await start(context)
  const rivals = ['a', 'b', 'c'].map((id) => `<layout><actor id="${id}"/></layout>`)
  const statuses = (await Promise.all(rivals.map((rival) => save([change('keep.xml', rival)])))).map(
    ({ status }) => status,
  )
  expect([statuses.toSorted(), read('keep.xml')]).toEqual([[200, 409, 409], rivals[statuses.indexOf(200)]])

  write('keep.xml', '<layout><!-- theirs --></layout>')
  const before = snapshot()
  for (const version of [undefined, '']) {
    const { status, body } = await save([change('new.xml', NEW, ''), change('keep.xml', NEW, version)])
    expect([status, body]).toEqual([409, 'keep.xml: This changed on disk, so nothing was saved.'])
  }
  expect(snapshot()).toEqual(before)
})
