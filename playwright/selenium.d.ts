// Selenium's types lack the file names that an ES module must import.
declare module 'selenium-webdriver/http/index.js' {
  export * from 'selenium-webdriver/http.js';
}
declare module 'selenium-webdriver/remote/index.js' {
  export * from 'selenium-webdriver/remote.js';
}
