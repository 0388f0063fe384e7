import { Command } from 'commander'
import { wholeNumber } from '../arguments'

async function edit(folder: string, { port }: { port?: number }): Promise<void> {
  // The other commands shouldn't wait for a bundler to load.
  const { serveEditor } = await import('@farfield/devtools/node')
  const { url } = await serveEditor({ folder, port })
  console.log(`The editor is at ${url}\nPress Ctrl+C to stop it.`)
}

export const editCommand = (): Command =>
  new Command('edit')
    .description('Opens the layout editor on the templates and layouts of a folder.')
    .argument('<folder>', 'the only folder that it reads actor files from, and writes to')
    .option(
      '--port <n>',
      'the port on 127.0.0.1 (default: the same for a folder each time, if it is free)',
      wholeNumber(0, 65_535),
    )
    .action(edit)
