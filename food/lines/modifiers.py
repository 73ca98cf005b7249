"""The words that stand around a food's name without changing what the food is: cuts, states, remarks, headings."""

import re

from food.lines.units import UNITS
from food.text.phrases import Phrases

CUTS = frozenset("丝末片块段丁粒条碎泥蓉茸沫圈瓣花节结米屑渣")

_CHINESE = """
    切 剁 切碎 剁碎 切成 切好 切开 切细 拍 拍碎 拍扁 拍松 压碎 捣碎 碾碎 磨碎 敲碎 打碎 掰 撕 擦 刨 斩 绞 剪 磨 现磨
    研磨 水磨 滚刀 对半 改刀 薄 厚 细 粗 大 小 中 长 短 圆 方 整 全 半 个 只 根 颗 朵 棵 枚 把 张 卷 克 勺 头 儿 子
    叶 叶子 梗 杆 茎 尖 心 芯 苗 皮 籽 仁 干 汁 液 瓤 果肉 中等 中号 大号 小号 大小 个头 特大 迷你 新鲜 鲜 鲜活 活 嫩
    老 生 熟 熟透 净 干净 纯 精 精制 精选 优质 上等 上好 普通 家用 天然 有机 野生 土 散养 进口 国产 本地 自制 市售 现成
    速冻 冷冻 冰冻 冻 冰 冷 凉 温 热 温热 滚 常温 室温 冷藏 解冻 软化 融化 溶化 熔化 化开 隔水 液态 液体 固体 软 硬
    去 带 无 去皮 去骨 去核 去籽 去壳 去蒂 去根 去头 去芯 去心 带皮 带骨 带壳 连皮 无骨 无核 无籽 脱皮 脱骨 削皮 剥皮
    剥壳 剥好 洗净 洗 洗好 泡发 泡软 泡好 浸泡 水发 发好 焯水 沥干 晾干 晒干 烘干 风干 煮 蒸 炒 烤 煮熟 蒸熟 炒熟
    烤熟 炒香 烤香 打散 打发 过筛 搅匀 肥 瘦 肥瘦 相间 偏 红 绿 青 黄 白 黑 紫 红色 绿色 黄色 白色 黑色 紫色 彩色
    原味 无糖 低糖 低脂 全脂 脱脂 无盐 有盐 低盐 动物性 淡 浓 甜 剩 隔夜 罐装 瓶装 袋装 盒装 罐头 即食 速溶 食用
    装饰 点缀 表面 刷面 腌制 调味 备用 可选 可省 可省略 任选 选用 均可 皆可 都可以 都行 也可 也行 用 的 好 过 后 了 成
    等 等等 各 各种 各式 其他 其它 另 另备 提前 加 或 或者 和 及 与 以及 约 共 左右 份量 分量 适量 少许 量 不限
    光 湿 炸 腌 熏 焙 焯 烫 浸 泡 发 雏 仔 母 公 幼 咸 酸 香 未 件 球 排 柳 角 型 状 类 多 少 点 些 适 备 于 每 选
    放 取 挤 榨 撒 刷 涂 擀 就 可 都 也 是 不 有 没 要 我 你 调料 配料 辅料 主料 原料 材料 用料 调味料 食材
    精品 精致 正常 加工 发酵 自己 做 起码 狠狠 风味 馅料 佐料 果 去毛 冰鲜 自发 一大堆 分钟 小时 如下 随便
    新 形 牌 装 制 渍 脆 煎 特 超 略 再 还有 加入 专用 室温下 密封 全部 以上 超市 制作 心形 椭圆
    性 味 上 下 看 按 在 之 低 高 分 吃 想 买 定 来 寸 跟 前 吧 里 比 炖 行 边 拌 底 倍 至 为 极 到 层 色 能 太 双 爱 越
    又 种 法 将 抹 啦 内 而 家 品 连 蘸 铺 够 度 见 更 如 雄 雌 视 重 式 某 随 需 正 自 起 即 哦 快 透 会 同 满 依 年 开
    但 均 稍 请 据 还 以 淋 着 较 此 最 很 已 入 啥 野 陈 醇 优 堆 俩 几 一 二 三 四 五 六 七 八 九 十 两
    北京 上海 天津 四川 重庆 湖南 湖北 广东 广西 云南 贵州 山东 山西 陕西 河南 新疆 宁夏 东北 台湾 福建 浙江 江苏 海南
    日本 韩国 泰国 越南 印度 法国 德国 美国 意大利 西班牙 澳洲 新西兰 挪威 非转基因 即溶 速熟 混合
    夹心 封口 包裹 沾裹 造型 饮料 浓浆 掌控 顺序 顺滑 流动 慢慢 本身 否则 仅作 色泽 专区 固定 附加 附赠 填充 组合
    特殊 特别 简易 体现 影响 强调 准确 保持 补充 链接 简介 注明 食谱 消毒 采购 外购 纠结 衡量 丈量 交替 循环 变换 改变
    更换 预约 预调 营养 升级 系列 智能 猫咪 公主 圣诞 妈妈 老妈 闺女 别人 厨房 早晨 早上 晚上 中午 当天 日常 临时 偷懒
    怎么 知道 当然 据说 便宜 着急 凑数 严格 辅助 亲测 颜值 刻度 括号 剩余 主体 外壳 外衣 原产地 原版 高铁 钙铁锌
    高脂 纯脂 植脂 薄脂 含糖 无气 无铝害 分离 挂浆 油汆 盐焗味 生猛 生食 可生食 生饮 烧烤用 粗壮 透亮 美味 美丽 美女
    千禧 红颜 翡翠 胭脂 凤尾 灯笼 琵琶 金边 金沙 黑标 黑毛 白金版 乌背 红膏 波浪 风琴 古早 多孔 多晶 多谷 满月 圆筒 圆口
    满意 貌美 破损 发现 储存 丰富 简单 料理
    火锅 寿司 三合 四合一 见方 平方 四鼻孔 脆口 粉糯 喜欢辣 吃辣 吃得辣 喜欢麻 塑料 尾巴 手制 手剁 人工 人培 芳香
"""
# Verbs and small words of remarks, which name no food. Characters that might (酱 料 馅 汤 卤 糟 腿) stay out.
_TALK = """
    调 配 熬 煲 焖 烩 汆 炙 酿 浇 洒 倒 添 填 裹 垫 摆 扑 拧 抖 搓 揉 捣 压 剥 挑 捡 筛 晾 攥 捻 冲 沏 兑 勾 提
    留 换 减 尝 试 喝 吸 说 叫 找 卖 送 称 数 含 靠 盛 回 进 出 往 从 并 先 然 若 因 则 其 所 哪 谁 们 么 啊 哒
    咯 呵 总 挺 真 绝 别 第 次 遍 步 样 页 号 级 档 版 款 例 图 时 天 月 久 早 晚 人 手 指 口 余 单 批 捧 缕 摞
    穗 锭 坛 串 尾 砣 筒 墩 拉 团 匀 完 掉 烂 裂 稀 稠 轻 微 深 宽 扁 直 胖 蔫 靓 焦 灰 金 原 清 主 壳 核 衣 膜
    背 芽 帮 模 器 物 体 相 作 许 订 宜 住 便 像 才 仅 免 待 间 浅 散 零 瓷 孔 接 拿 弄 事 腻 黏 变 标 表 翻 搞
"""
# Before a one-character seasoning these coin another food: 青酱, 白油, 大油.
COINING = frozenset("红绿青黄白黑紫淡甜大咸酸香味高色上二") | frozenset(_TALK.split())
_ENGLISH = """
    a an and or of the to into at in on for as plus more extra about very well lightly finely coarsely thinly thickly
    roughly freshly firmly loosely fully partially optional divided needed taste room temperature
    small medium large big jumbo baby mini miniature thin thick fine coarse long short whole half halves size sized
    bite inch fresh frozen thawed dried dry raw ripe firm soft hard cold cool warm hot lukewarm boiling chilled
    canned bottled jarred packaged prepared homemade organic natural pure plain regular real good quality instant quick
    cooked uncooked boiled steamed toasted roasted baked unbaked grilled smoked blanched melted softened leftover
    chopped minced diced sliced slivered shredded grated ground crushed cracked cubed mashed pureed crumbled flaked
    julienned halved quartered torn cut shaved snipped sifted packed beaten peeled seeded cored pitted stemmed trimmed
    shelled hulled deveined rinsed drained undrained washed cleaned soaked squeezed juiced zested split separated
    boneless skinless seedless bone skin lean salted unsalted sweetened unsweetened sweet mild light dark heavy
    low reduced non fat free nonfat lowfat sodium refrigerated red green yellow white black brown golden purple
    leaf leaves sprig sprigs stalk stalks slice slices piece pieces chunk chunks cube cubes strip strips wedge wedges
    ring rings floret florets fillet fillets flakes kernels spears clove cloves zest juice peel rind garnish
    puree tidbits granules crumbles threads caps hearts halves chops kernel grain round tart virgin active skim creamy
    italian french spanish mexican chinese thai greek american english smooth
    chunky crunchy semisweet stewed shaped style recipe
"""
HARMLESS_WORDS = frozenset(
    (
        *CUTS,
        *_CHINESE.split(),
        *_TALK.split(),
        *_ENGLISH.split(),
        *(UNITS.keys() - {"羹", "汤羹", "板", "团", "扇", "尾", "串", "筒"}),
    )
)
HARMLESS = Phrases(HARMLESS_WORDS)

# Harmless words that begin so tell what to do with a food, how big it is or how much: 切粒, 小段, 两颗.
OPENS_HANDLING = re.compile(
    "[切剁拍洗剪捣压挤榨取只也].|去[皮壳籽核]|室温|解冻|中等|[烤蒸煮泡约][0-9一二三四五六七八九十半]|[大小碎][段片粒份块末沫小]$"
    "|第?[一二两三四五六七八九十几n]+[个只颗层叶指次组分]|的[量段]|[加定没]量|[多放加]来?点|调味$|刷色|满满|[摆沾水].{1,2}用$|调量|打结|分[两开]|下次"
    "|一[摞缕锭人]|[三七]分[肥瘦]|大约|[各烘].?.?切"
)

# What a cook does with a food. jieba joins these to a one-character food, as in 加盐 and 热油.
HANDLING = frozenset("加放撒倒淋刷抹切剁拍洗热烧煮炒煎蒸烤炖用下入打剥点些少多鲜活")

OPENS_REMARK = re.compile(
    "根据|依据|依照|按照|[按依看视随凭](?:个人|自己|口味|喜好|情况|[需人你食])|可[以用选不放加省换按根依多有]|也可"
    "|用[来于以作量]|个人|最好|建议|推荐|喜欢|不[喜吃要用放加]|没有|如果|若是|我|这里|一般|尽量|提前|事先|洗净|泡发|备用"
    "|每[个只颗根片人份]|正常|大概|需要|最多|不然|不建议|切缝|切薄|剁成"
    "|切[成丝片块段丁末碎小]|代替|替代|实耗|约耗|或|还是|腌制?用|装饰用|炸.?用"
    r"|(?:or|for|to|plus|such as|if|preferably|cut|see|e\.g)\b"
)
HOLDS_REMARK = re.compile(
    "根据|个人|口味|喜好|喜欢|可以|即可|就行|就好|都行|也行|均可|皆可|不放|不用|不要|不限|没有|最好|备用|代替|替代"
    "|省略|左右|随便|如图|情况|多少|分钟|小时|厘米|[了哦啦吧呀呢哈用]$"
)
# A sentence has small words that the name of a food lacks, and does not end as a mixture's name does.
IS_TALK = re.compile("(?=.*[了就也都很不可要是我你而按更吃]).{4,}[^酱料馅汤汁粉油膏]$")
OPTIONAL = re.compile("可选|备选|选用|选配|可省|可以?不[放加用要]|可有可无|可无|非必[须需]|装饰|点缀|optional|garnish")

_HEADING = (
    "(?:[主辅配调佐作用原材馅腌酱卤香汤蘸]料|调味[料品汁]?|[主副]?食材|皮料|外皮|馅儿|原材料|配菜|工具|器具|装饰|做法|其[他它]|内馅|夹心|表面"
    "|ingredients?|toppings?|filling|garnish|marinade)"
)
IS_HEADING = re.compile(
    rf"[a-e1-9]?(?:{_HEADING}|[a-e][料组]?|[^ ]{{1,8}} ?(?:部分|[材用配原佐]料|食材|做法|如下))[a-e1-9一二三]?"
)
LABEL = (
    r"^[\u3400-\u9fff]{1,6}[材配用原]料 ?:"
    rf"|(?:(?:主要|所需)?{_HEADING}[a-e1-9]?|\b[a-e][料组]?) ?:"
    rf"|(?<![^ ,;。克])[主辅配调原材馅]料(?=[\u3400-\u9fff]{{2}})(?![酒包])"
)
