import { startExample } from '../../shared/page'
import { playAlone } from './alone'

startExample(async () => {
  const asked = new URLSearchParams(location.search)
  if (!asked.has('online')) return playAlone(asked)
  // The single-player page never loads the network's code.
  const { playOnline } = await import('./online/online')
  return playOnline(asked)
})
