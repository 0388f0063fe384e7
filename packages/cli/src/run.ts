import { FarfieldError } from '@farfield/base'
import type { Command } from 'commander'

/**
 * Bad input ends the command with status 1 and only its message, which readers start with `file:line:column`.
 * Any other error is a bug, and keeps its stack.
 */
export async function run(program: Command): Promise<void> {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has seen enough.
    if (error.code !== 'EPIPE') throw error
  })
  try {
    await program.parseAsync()
  } catch (error) {
    if (!(error instanceof FarfieldError)) throw error
    console.error(error.message)
    process.exitCode = 1
  }
}
