/// <reference types="node" />
import { createHash, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { realpath, stat } from 'node:fs/promises'
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { basename } from 'node:path'
import { json } from 'node:stream/consumers'
import { checkInteger, FarfieldError } from '@farfield/base'
import { type Contents, FOLDER, type Listing, TOKEN } from '../protocol'
import { bundleGame, bundlePage, gameModuleIn } from './bundle'
import { Folder } from './folder'
import { checkHost, checkOwnPage } from './guards'
import { Refusal } from './refusal'

export interface EditorOptions {
  readonly folder: string
  /** 0 is any that is free. Default: the same for a folder each time if that is free, so that an open page carries on. */
  readonly port?: number
}

export interface EditorServer {
  readonly url: string
  close(): Promise<void>
}

type Reply = readonly [type: string, body: string]

const MOST_SAVED_BYTES = 64_000_000
/** Below those that systems hand out by themselves, and clear of those that browsers block. */
const USUAL_PORTS = { first: 20_000, count: 10_000 }
const HEADERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  // No other site may frame the page, load the game's code as a script, or be sent anything by either.
  'cross-origin-resource-policy': 'same-origin',
  'content-security-policy':
    "default-src 'self' data: blob:; script-src 'self' blob: 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; frame-ancestors 'self'",
}

const html = (head: string): Reply => [
  'text/html',
  `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">${head}<body></body></html>`,
]
const data = (value: unknown): Reply => ['application/json', JSON.stringify(value)]

async function readWrites(request: IncomingMessage): Promise<Contents[]> {
  if (!(Number(request.headers['content-length']) <= MOST_SAVED_BYTES)) {
    throw new Refusal(413, `A save must state its length, which is at most ${MOST_SAVED_BYTES} bytes.`)
  }
  const files = await json(request).catch(() => null)
  const isWrite = (file: Partial<Contents> | null): boolean =>
    [file?.path, file?.version, file?.base64].every((value) => typeof value === 'string')
  if (Array.isArray(files) && files.every(isWrite)) return files
  throw new Refusal(400, 'A save is a JSON list of { path, version, base64 }.')
}

async function openFolder(path: string): Promise<Folder> {
  const root = await realpath(path).catch(() => null)
  if (!root) throw new FarfieldError(`${path}: There is no such folder.`)
  if (!(await stat(root)).isDirectory())
    throw new FarfieldError(`${path}: This is a file. Name the folder that has it.`)
  const folder = new Folder(root)
  await folder.list()
  return folder
}

/** Serves the editor on loopback, for the templates and layouts under one folder. */
export async function serveEditor({ folder: path, port }: EditorOptions): Promise<EditorServer> {
  if (port !== undefined) checkInteger('The port', port, 0, 65_535)
  const folder = await openFolder(path)
  const { root } = folder
  const token = randomBytes(24).toString('hex')
  const digest = createHash('sha256').update(root).digest()
  const metas = `<meta name="${TOKEN}" content="${token}"><meta name="${FOLDER}" content="${digest.toString('hex')}">`
  const page = await bundlePage()

  async function answer(request: IncomingMessage): Promise<Reply> {
    checkHost(request)
    const [route, query] = `${request.method} ${request.url}`.split('?')
    if (request.method !== 'GET' || route.startsWith('GET /file')) checkOwnPage(request, token)
    switch (route) {
      case 'GET /':
        return html(`${metas}<script type="module" src="editor.js"></script>`)
      case 'GET /editor.js':
        return ['text/javascript', page.js]
      case 'GET /play':
        return html('<link rel="stylesheet" href="game.css"><script type="module" src="play.js"></script>')
      case 'GET /play.js':
        // The editor imports through this, so that the game runs in its frame and ends with it.
        return ['text/javascript', "window.importGame = () => import('./game.js')"]
      // The game is built for each request, so Play always runs the code that is on disk.
      case 'GET /game.js':
        return ['text/javascript', (await bundleGame(root)).js]
      case 'GET /game.css':
        return ['text/css', (await bundleGame(root)).css]
      case 'GET /files':
        return data({ folder: basename(root), game: gameModuleIn(root), files: await folder.list() } satisfies Listing)
      case 'GET /file':
        return data(await folder.read(new URLSearchParams(query).get('path') ?? ''))
      case 'PUT /files':
        return data(await folder.write(await readWrites(request)))
      default:
        throw new Refusal(404, 'There is no such page.')
    }
  }

  const server = createServer(async (request, response) => {
    const send = (status: number, [type, body]: Reply): unknown =>
      response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body)
    try {
      send(200, await answer(request))
    } catch (error) {
      send(error instanceof Refusal ? error.status : 500, ['text/plain', (error as Error).message])
    }
  })
  const listen = (at: number) => once(server.listen(at, '127.0.0.1'), 'listening')
  const usual = USUAL_PORTS.first + (digest.readUInt32BE() % USUAL_PORTS.count)
  await (port === undefined ? listen(usual).catch(() => listen(0)) : listen(port)).catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new FarfieldError(
        `Port ${port} ${code === 'EADDRINUSE' ? 'is taken' : `can't be used (${code})`}. Pick another.`,
      )
    },
  )
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}
