/// <reference types="node" />
// Locks that the kernel holds, and so drops when their process dies. Node has no flock, and a file with a process id
// in it sticks when that id is used again.
import { closeSync, constants, fstatSync, openSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'

type Release = () => Promise<void>

const SOCKET_NAME_BYTES = 108
const BSD_EXCLUSIVE_LOCK = 0x20
const WINDOWS_EXCLUSIVE_LOCK = 0x10000000
const TAKEN = ['EADDRINUSE', 'EAGAIN', 'EBUSY']

export const codeOf = (error: unknown): string => String(Object(error).code)

/** Binds a name in Linux's abstract socket namespace. */
async function lockByName(folder: string): Promise<Release> {
  // Kept open, so that no new folder gets this inode if ours is deleted.
  const descriptor = openSync(folder, 'r')
  try {
    const { dev, ino } = fstatSync(descriptor, { bigint: true })
    // Some versions of Node pad a short name and others don't.
    const path = `\0farfield-save-${dev}-${ino}`.padEnd(SOCKET_NAME_BYTES, '.')
    const server = createServer((socket) => socket.destroy()).unref()
    await new Promise<void>((resolve, reject) => server.on('error', reject).listen({ path, exclusive: true }, resolve))
    return async () => {
      await new Promise((resolve) => server.close(resolve))
      closeSync(descriptor)
    }
  } catch (error) {
    closeSync(descriptor)
    throw error
  }
}

async function lockByFile(folder: string): Promise<Release> {
  const exclusive = process.platform === 'win32' ? WINDOWS_EXCLUSIVE_LOCK : BSD_EXCLUSIVE_LOCK | constants.O_NONBLOCK
  const descriptor = openSync(join(folder, 'lock'), constants.O_RDWR | constants.O_CREAT | exclusive)
  return async () => closeSync(descriptor)
}

/** Null if it is taken, even by this process. */
export async function lockFolder(folder: string): Promise<Release | null> {
  try {
    return await (['linux', 'android'].includes(process.platform) ? lockByName(folder) : lockByFile(folder))
  } catch (error) {
    if (TAKEN.includes(codeOf(error))) return null
    throw error
  }
}
