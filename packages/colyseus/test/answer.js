/** The child's end of `forkServer`. It ends with its parent. */
export function answerParent(greeting, methods) {
  process.on('disconnect', () => process.exit(1))
  process.on('message', async ({ id, method, args }) => {
    try {
      process.send({ id, result: await methods[method](...args) })
    } catch (error) {
      process.send({ id, error: error.message })
    }
  })
  process.send({ id: 0, result: greeting })
}
