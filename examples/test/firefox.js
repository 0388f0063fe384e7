// Playwright drives only its own build of Firefox, so Puppeteer drives the one that users have.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { launch } from 'puppeteer-core'

const folders = (process.env.PATH ?? '').split(delimiter)
const find = (...names) => names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)

export const NO_FIREFOX =
  'no Firefox was found, or no display for its WebGL. Install them (apt-get install firefox-esr xvfb).'

/** On Linux, even a headless Firefox gets its WebGL from an X server. */
async function openDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY) return { env: process.env, close() {} }
  if (!find('Xvfb')) return null
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] })
  const [number] = await once(server.stdout, 'data')
  return { env: { ...process.env, DISPLAY: `:${String(number).trim()}` }, close: () => server.kill() }
}

/** Null if there is none. */
export async function launchFirefox() {
  const executablePath = process.env.FIREFOX_PATH ?? find('firefox-esr', 'firefox')
  const display = executablePath && (await openDisplay())
  if (!display) return null
  const extraPrefsFirefox = { 'webgl.force-enabled': true, 'network.dns.disabled': true }
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    env: display.env,
    extraPrefsFirefox,
    timeout: 120_000,
  }).catch((error) => {
    display.close()
    throw error
  })
  return { newPage: () => browser.newPage(), close: () => browser.close().finally(display.close) }
}
