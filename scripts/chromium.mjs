// The browser of the tests and the benchmarks.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright'

// The first is Chromium without its windows, which runs the tests in a quarter less time.
const NAMES = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
]

const onPath = NAMES.flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
const executablePath = (process.env.CHROME_PATH ? [process.env.CHROME_PATH] : onPath).find((file) => existsSync(file))

/**
 * Null if there is none.
 * @param {string[]} flags
 */
export const launchChromium = async (...flags) =>
  executablePath ? chromium.launch({ executablePath, args: [...FLAGS, ...flags] }) : null
