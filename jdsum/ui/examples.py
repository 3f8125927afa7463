"""Postings and lines written for the page. Tests keep each showing what it is here to show."""

from typing import Any, NamedTuple

EXAMPLES = {
    "ecommerce": """岗位职责：
1、负责天猫旗舰店的日常运营，制定月度销售计划并跟进达成；
2、策划大促活动方案，协调设计和客服团队落地执行；
3、分析店铺流量与转化数据，优化商品标题和详情页；
4、管理直通车推广预算，提升投放产出比。
任职要求：
1、大专及以上学历，2年以上电商运营经验；
2、熟练使用Excel或SQL做数据分析；
3、有母婴类目运营经验者优先。
福利待遇：五险一金，周末双休，年终奖金。""",
    "backend": """【岗位职责】
1. 负责订单与结算系统的设计、开发和维护，保障大促期间服务稳定；
2. 主导老系统的微服务拆分，梳理接口文档并推动联调；
3. 搭建CI/CD流水线，完善灰度发布和监控告警；
4. 排查线上慢查询与内存泄漏，持续做JVM优化和性能优化；
5. 参加代码评审，指导初级工程师。
【任职要求】
1. 本科及以上学历，计算机或软件工程专业；
2. 3年以上Java后端开发经验，熟悉Spring Boot和MyBatis；
3. 熟悉MySQL或Oracle，理解索引原理和事务隔离级别；
4. 用过Redis、Kafka等中间件，了解常见的缓存一致性方案；
5. 表达清楚，能与产品和测试顺畅协作。
【加分项】
1. 写过C++、.NET或Node.js服务；
2. 维护过Kubernetes集群。""",
    "nurse": """工作内容：（1）执行医嘱，完成静脉输液、采血和伤口换药（2）观察术后患者生命体征，按时书写护理记录\
（3）向患者及家属进行健康宣教（4）清点病区急救药品和器械
任职资格：（1）护理专业大专以上，持有护士执业证书（2）能适应夜班轮值（3）有外科或ICU工作经历者优先""",
    "accountant": """工作內容：
一、負責工廠成本核算，編製月度成本分析報表
二、組織倉庫存貨盤點，追查帳實差異
三、審核供應商發票，辦理增值稅申報
任職要求：
一、會計專業本科，三年以上製造業成本會計經驗
二、熟練操作SAP或金蝶系統
三、持有CPA證書者優先""",
    "machinist": """● 按图纸编写数控车床加工程序，完成首件调试
● 用卡尺和千分尺自检零件尺寸，填写检验记录
● 更换磨损刀具，做好机床点检保养
● 2-3年数控车床操作经验，会用FANUC系统
● 能开1.5吨叉车更佳
● 包吃住，计件工资，两班倒""",
    "receptionist": """岗位职责：1、办理宾客入住和退房手续，核对房费账单；2、接听预订电话，及时更新房态；\
3、处理住客投诉并做好回访。
任职要求：1、限女性，年龄20-28岁，形象气质佳；2、普通话标准，能用英语简单交流；3、会用Opera酒店管理系统者优先。""",
    "unpunctuated": """维护客户关系收集客户需求处理客户投诉提升客户满意度
制定销售计划拜访重点客户跟进销售回款
制定绩效考核方案跟踪绩效考核指标反馈绩效考核结果
熟悉仓库收货发货盘点流程会开叉车能看懂英文装箱单""",
}
OPENING = "ecommerce"


class Story(NamedTuple):
    text: str
    failure: dict[str, Any]  # what differs from the default view
    cure: dict[str, Any]  # what differs from the failure


STORIES = {
    "loops": Story(
        "维护客户关系收集客户需求处理客户投诉提升客户满意度",
        {"model": "early", "strategy": "greedy"},
        {"no_repeat_ngram": 1},
    ),
    "endless": Story(
        "制定销售计划拜访重点客户跟进销售回款",
        {"model": "early", "strategy": "top_k", "k": 1},
        {"consistent": True},
    ),
    "invents": Story(
        "熟悉仓库收货发货盘点流程会开叉车能看懂英文装箱单",
        {"model": "baseline", "strategy": "ancestral", "prior": False},
        {"prior": True},
    ),
}

# Items that the default model gets wrong, each with a better, model-labelled answer.
MISTAKES = {
    "不要求有驾照，但须持有电工证": "电工证",
    "给老琴换音柱和琴马，调到声音通透为止": "换音柱、琴马",
}
