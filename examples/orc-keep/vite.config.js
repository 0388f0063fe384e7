import { fileURLToPath } from 'node:url'
import { actorFilesPlugin } from '@farfield/actors/vite'

export default { plugins: [actorFilesPlugin({ folder: fileURLToPath(new URL('data', import.meta.url)) })] }
