import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { App } from './app'

createRoot(document.getElementsByTagName('main')[0]).render(
  <StrictMode>
    <App />
  </StrictMode>,
)
