// Made-up labels, sentences and values. The networks see their shapes, not their meaning.
import { maybe, pick, times, weighted, whole } from "./chance.js";
import { page } from "./theme.js";

const split = (words) => words.trim().split(/\s+/);
const WORDS = {
  en: split(`account alarm album ambient apps arrival assist audio backup balance battery brake
    browser cabin calendar camera channel charge climate clock comfort connection contacts cruise
    data delay departure device display distance door download driver eco economy energy engine
    favourites feedback filter folder format front fuel gallery general guest headlights heating
    history home horn hotspot journey keyboard language lane level library limit location lock
    manual map media memory message mirror mobile mode motor music navigation network night
    notifications offline outside parking passenger password phone playlist podcast power pressure
    privacy profile quality radio rain range rear reminder repeat route safety schedule screen seat
    security sensor service signal sound source speed sport station status storage summary sync
    system theme timer traffic trip tyre units update usage vehicle version vibration video voice
    volume wallet warning weather wheel window wiper zone`),
  de: split(`Anzeige Außenspiegel Bremse Einstellungen Fahrzeug Geschwindigkeit Größe Heizung Karte
    Klima Ladezustand Lautstärke Lüftung Navigation Reichweite Reifendruck Sitz Sprache Straße Ton
    Tür Verbindung Verbrauch Wetter Zurück Übersicht Настройки Звук Карта Режим Экран`),
  zh: split(`设置 蓝牙 导航 音乐 电话 空调 车辆 显示 声音 系统 网络 账号 通知 隐私 安全 模式 温度 座椅 加热
    续航 里程 电量 充电 速度 自动 驾驶 灯光 车窗 地图 收藏 历史 首页 我的 消息 搜索 下载 视频 天气 时间
    语言 主题 版本 更新 存储 连接 设备 热点 提醒 辅助 胎压 能耗 行程 电台 推荐 发现 关于 帮助 快捷 全屏`),
  rtl: split(`إعدادات صوت شاشة خريطة اتصال لغة مركبة سرعة بطارية הגדרות צליל מסך מפה חיבור שפה רכב`),
};
const GLUE = split("the a to of and your when is for in with this on not will be you can from all");
const ACTIONS = {
  en: split("OK Cancel Save Done Next Apply Close Allow Deny Reset Delete Continue Skip Retry Yes No"),
  zh: split("确定 取消 保存 完成 下一步 关闭 允许 重置 删除 继续 跳过 登录"),
};
const UNITS = split("km km/h mph % % °C °C ° °F kW kWh V bar psi min mi rpm GB MB MHz L A m");
const capital = (words) => words[0].toUpperCase() + words.slice(1);
const two = (low, high) => String(whole(low, high)).padStart(2, "0");

function phrase(count) {
  const language = page.language === "rtl" && maybe(0.4) ? "en" : page.language;
  const words = times(count, () => pick(WORDS[language]));
  if (language === "zh") return words.join("");
  return capital((page.titleCase ? words.map(capital) : words).join(" "));
}

export const word = () => phrase(1);
export const label = () => phrase(weighted([4, 1], [5, 2], [2, 3], [0.6, 5]));
export const action = () => (maybe(0.6) ? pick(ACTIONS[page.language] ?? ACTIONS.en) : phrase(whole(1, 2)));
export const unit = () => pick(UNITS);
export const clock = () => `${whole(1, 12)}:${two(0, 59)}${maybe(0.2) ? pick([" AM", " PM"]) : ""}`;

export function sentence(low = 3, high = 12) {
  const count = whole(low, high);
  if (page.language !== "en") return phrase(count);
  return capital(times(count, () => pick(maybe(0.45) ? GLUE : WORDS.en)).join(" ")) + pick(["", "."]);
}

export function number() {
  const digits = weighted([2, whole(0, 9)], [5, whole(10, 99)], [3, whole(100, 999)], [1, whole(1000, 99999)]);
  return `${maybe(0.08) ? "-" : ""}${digits}${digits < 1000 && maybe(0.25) ? `.${whole(0, 9)}` : ""}`;
}

export function amount() {
  const symbol = unit();
  return weighted(
    [6, `${number()}${"%°".includes(symbol[0]) ? "" : " "}${symbol}`],
    [2, number()],
    [1, clock()],
    [0.5, `${pick(["$", "€", "¥"])}${whole(1, 99)}.${two(0, 99)}`],
    [0.5, `${whole(1, 12)}.${whole(0, 20)}.${whole(0, 9)}`],
  );
}

export const value = () => (maybe(0.6) ? amount() : phrase(whole(1, 2)));

// The options of one choice: words, or a rising series of numbers.
export function options(count) {
  if (maybe(0.7)) return count === 2 && maybe(0.3) ? pick([["On", "Off"], ["Off", "On"]]) : times(count, word);
  const step = pick([1, 1, 5, 10, 50]), symbol = maybe(0.4) ? ` ${unit()}` : "";
  return times(count, (index) => `${(index + 1) * step}${symbol}`);
}
