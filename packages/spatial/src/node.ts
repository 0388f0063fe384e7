export { bakePvsOnThreads, type ThreadedBakeOptions } from './pvs/threads'
