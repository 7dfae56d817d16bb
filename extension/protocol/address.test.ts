import { expect, test } from "vitest";
import { routeOf } from "./address";

test.each([
  ["/shop?q=red&sort=new#top", "/shop"],
  ["/#/shop?q=red", "/#/shop"],
  ["/?args=size:big&path=/story/button", "/?path=/story/button"],
  ["/admin.php?user_id=7&page=users&paid=1", "/admin.php?page=users&user_id=7"],
  ["/?t=1#/order?orderId=7&tab=2", "/#/order?orderId=7"],
])("%s is the page %s", (address, route) => {
  expect([routeOf(address), routeOf(route)]).toEqual([route, route]);
});
