import { SingleBar } from 'cli-progress'

/** Shows a bar while `work` runs. It draws on standard error, and only if that is a terminal. */
export async function withProgress<T>(
  work: (report: (share: number, task?: string) => void) => T | Promise<T>,
): Promise<T> {
  const bar = new SingleBar({
    format: '{task} [{bar}] {percentage}% {duration_formatted}',
    clearOnComplete: true,
    linewrap: true,
  })
  bar.start(1, 0, { task: 'Baking' })
  try {
    return await work((share, task = 'Baking') => bar.update(share, { task }))
  } finally {
    bar.stop()
  }
}
