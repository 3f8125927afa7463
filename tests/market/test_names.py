import tomllib
from collections import Counter
from pathlib import Path

import pytest

from jdsum.market import names as module
from jdsum.market.grouping import city_of, plain_role
from jdsum.market.names import Names, spelling_key


def listed(names, quote, type="tool"):
    return [name.listed for name in names.of(quote, type)]


@pytest.mark.parametrize(
    ("name", "type", "spellings"),
    [
        ("Python", "tool", "Python|python|Python语言|Python编程|Ｐｙｔｈｏｎ|Python3|python 3.11"),
        ("Kubernetes", "tool", "K8s|k8S|Kubernetes"),
        ("Spring Boot", "tool", "SpringBoot|spring-boot|Spring Boot框架"),
        ("英语六级", "language", "英语六级|CET-6|CET6|英语CET-6|大学英语六级|六级|英語六級"),
        ("英语六级", "certificate", "英语六级证书|CET-6"),
        ("CPA", "certificate", "CPA|注册会计师|CPA证书|注册会计师资格"),
        ("C1驾照", "certificate", "C1|C1驾驶证|驾照C1"),
        ("Java", "experience", "3年以上Java开发经验"),
    ],
)
def test_spellings_join(names, name, type, spellings):
    for spelling in spellings.split("|"):
        assert listed(names, spelling, type) == [name], spelling


def test_like_names_stay_apart(names):
    tools = ["C", "C++", "C#", "Java", "JavaScript", "SQL", "MySQL", "SQL Server", ".NET", "React"]
    assert [listed(names, tool) for tool in tools] == [[tool] for tool in tools]
    assert listed(names, "C/C++") == ["C", "C++"]
    assert listed(names, "TCP/IP协议") == ["TCP/IP"]


@pytest.mark.parametrize(
    ("quote", "type"),
    [
        ("C端产品设计", "duty"),
        ("品牌PR", "skill"),
        ("I2C", "tool"),
        ("Three.js", "tool"),
        ("office administration", "duty"),
        ("四级钳工", "certificate"),
        ("CPA投放", "skill"),
        ("Java工程师", "job"),
    ],
)
def test_a_name_is_not_read_into_other_words(names, quote, type):
    assert listed(names, quote, type) == [None]


def test_unlisted_spellings_join_too(names):
    assert names.of("LabVIEW软件", "tool") == names.of("labview", "tool")
    assert names.of("数据分析能力", "skill") == names.of("数据分析", "skill")
    assert names.of("操作系统", "tool") != names.of("操作", "tool")


def test_no_bundled_spelling_has_two_names():
    text = Path(module.__file__).with_name("aliases.toml").read_text(encoding="utf-8")
    sections = tomllib.loads(text)
    keys = Counter(
        key
        for type in module.NAMED_TYPES
        for name, spellings in sections[type].items()
        for key in set(map(spelling_key, [name, *spellings]))
    )
    assert [key for key, count in keys.items() if count > 1] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk"])
def test_a_users_file_adds_and_renames(tmp_path, monkeypatch, encoding):
    path = tmp_path / "mine.toml"
    path.write_text('[tool]\n"飞书" = ["Lark"]\nK8s = ["Kubernetes"]\nVue = ["V框架"]', encoding)
    monkeypatch.setenv("JDSUM_ALIASES", str(path))
    for names in (Names(), Names(path)):
        found = [listed(names, tool)[0] for tool in ("lark", "kubernetes", "vue.js", "V框架")]
        assert found == ["飞书", "K8s", "Vue", "Vue"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[tool]\n飞书 = ["Lark"]', "line 2.*double quotes"),
        ('[tools]\nA = ["B"]', "no section"),
        ('[tool]\nA = "B"', "must have the form"),
        ('[tool]\nNode.js = ["B"]', "must have the form"),
        ("format = 2", "another format"),
    ],
)
def test_a_bad_alias_file_names_its_fault(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(ValueError, match=cause):
        Names(tmp_path / "mine.toml")


def test_places_are_counted_by_city_and_roles_without_rank():
    places = [
        "深圳福田",
        "广东省深圳市宝安区",
        "南京西路（上海）",
        "吉林省长春市",
        "臺北市",
        "远程",
    ]
    assert list(map(city_of, places)) == ["深圳", "深圳", "上海", "长春", "台北", "远程"]
    assert plain_role("【急招】高级Java工程师（支付）") == "Java工程师"
    assert plain_role("（待定）") == "（待定）"
