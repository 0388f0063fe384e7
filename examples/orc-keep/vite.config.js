import { fileURLToPath } from 'node:url'
import { actorFiles } from '@farfield/actors/vite'

export default { plugins: [actorFiles({ folder: fileURLToPath(new URL('data', import.meta.url)) })] }
