import { inBrowser, withBase } from 'vitepress'
import DefaultTheme from 'vitepress/theme-without-fonts'
import './style.css'

export default {
  extends: DefaultTheme,
  enhanceApp({ router }) {
    // The search can only lead to an anchor in a page, so an export's anchor holds its place in the reference.
    router.onBeforeRouteChange = (href) => {
      const place = href.match(/\/reference\/exports\.html#(api\/.+)/)?.[1]
      if (!place || !inBrowser) return true
      location.assign(withBase(`/${place}`))
      return false
    }
  },
}
