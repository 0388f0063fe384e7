// The browser of the tests and the benchmarks.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
]

const folders = (process.env.PATH ?? '').split(delimiter)

/** @type {(names: string[], flags: string[]) => Promise<import('playwright').Browser | null>} */
async function launchFirstOf(names, flags) {
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)))
  const executablePath = (process.env.CHROME_PATH ? [process.env.CHROME_PATH] : onPath).find((file) => existsSync(file))
  return executablePath ? chromium.launch({ executablePath, args: [...FLAGS, ...flags] }) : null
}

/**
 * Null if there is none. It prefers the headless shell, which runs the tests in a quarter less time.
 * @param {string[]} flags
 */
export const launchChromium = (...flags) => launchFirstOf(['chromium-headless-shell', ...NAMES], flags)

/**
 * For a page that locks the pointer, which hangs the shell.
 * @param {string[]} flags
 */
export const launchWholeChromium = (...flags) => launchFirstOf(NAMES, flags)
